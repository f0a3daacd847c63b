package dev.pakfs.asset.object.property;

import dev.pakfs.asset.object.json.JsonValue;
import dev.pakfs.asset.object.schema.EnumSchema;
import dev.pakfs.asset.object.schema.TypeName;
import dev.pakfs.asset.object.value.Value;
import dev.pakfs.vfs.io.PakfsException;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** An enum stored as its enumerator's name, as it is after a tag and in every container. */
record EnumNameSerializer(TypeName type) implements ValueSerializer {
    /** A set of flags is one name, with this between the flags. */
    private static final String OR = " | ";

    @Override
    public Value read(ValueReader in) throws PakfsException {
        String name = in.name();
        String label = name.contains(OR)
                ? flags(name).stream().map(EnumSchema::withoutPrefix).collect(Collectors.joining(OR))
                : EnumSchema.withoutPrefix(name);
        return new Value.Enumerator(label, name);
    }

    @Override
    public Value zero(ValueReader in) {
        return new Value.Enumerator(NameSerializer.NONE, NameSerializer.NONE);
    }

    @Override
    public void write(ValueWriter out, JsonValue edit, @Nullable Value original) throws PakfsException {
        String label = edit.string();
        String nameBefore = original instanceof Value.Enumerator before ? before.storedName() : "";
        if (original instanceof Value.Enumerator before && before.label().equals(label) && !nameBefore.isEmpty()) {
            out.name(nameBefore);
            return;
        }
        // The engine finds an enumerator with or without its prefix, so a spelling that the package has is as good as
        // any.
        int colons = nameBefore.indexOf("::");
        TypeName enumType = type.isKnown() || colons < 0 ? type : TypeName.named(nameBefore.substring(0, colons));
        String prefixed = enumType.name() + "::" + label;
        TableEditor editor = out.context.editor();
        boolean bare = !enumType.isKnown()
                || label.contains(OR)
                || (!editor.hasName(prefixed) && colons < 0 && (editor.hasName(label) || !nameBefore.isEmpty()));
        String name = bare ? label : prefixed;
        if (bare || !editor.hasName(name)) {
            check(out, edit, enumType, name);
        }
        out.name(name, edit);
    }

    private static void check(ValueWriter out, JsonValue edit, TypeName type, String name) throws PakfsException {
        Optional<EnumSchema> schema = out.context.tables().schemas().enumeration(type);
        for (String label : flags(edit.string())) {
            if (schema.isPresent() && schema.get().value(label) == null) {
                throw edit.refuseUnknown(
                        type.name() + " has no value " + label,
                        label,
                        schema.get().labels());
            } else if (label.contains("::") || label.isEmpty()) {
                throw edit.refuse("this is no label of an enum", "Write the label alone, without Type::");
            }
        }
        if (schema.isEmpty() && !out.context.editor().hasName(name)) {
            out.context
                    .notes()
                    .accept(edit.remark("pakfs does not know this enum, so " + edit.string()
                            + " is written unchecked. Mappings would check it."));
        }
    }

    private static List<String> flags(String name) {
        return List.of(name.split(Pattern.quote(OR), -1));
    }
}
