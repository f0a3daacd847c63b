package dev.pakfs.asset.object.property;

import dev.pakfs.asset.object.json.JsonValue;
import dev.pakfs.asset.object.schema.EnumSchema;
import dev.pakfs.asset.object.schema.TypeName;
import dev.pakfs.asset.object.value.Value;
import dev.pakfs.vfs.io.PakfsException;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** An enum stored as its number, as it is directly in an unversioned list. A number with no label shows as it is. */
record EnumNumberSerializer(TypeName type, IntegerSerializer underlying) implements ValueSerializer {
    @Override
    public Value read(ValueReader in) throws PakfsException {
        return labelled(in, underlying.read(in));
    }

    @Override
    public Value zero(ValueReader in) {
        return labelled(in, underlying.zero(in));
    }

    @Override
    public void write(ValueWriter out, JsonValue edit, @Nullable Value original) throws PakfsException {
        Optional<EnumSchema> schema = out.context.tables().schemas().enumeration(type);
        if (edit.isNumber() || schema.isEmpty()) {
            long number = underlying.parse(edit, original);
            String label = schema.map(known -> known.label(number)).orElse(null);
            if (label != null) {
                throw edit.refuse(type.name() + " has a label for " + number, "Write \"" + label + "\"");
            }
            underlying.write(out, number);
            return;
        }
        String label = edit.string();
        Long number = schema.get().value(label);
        if (number == null) {
            throw edit.refuseUnknown(
                    type.name() + " has no value " + label, label, schema.get().labels());
        } else if (!label.equals(schema.get().label(number))) {
            throw edit.refuse(
                    label + " is a second name of a value",
                    "Write \"" + schema.get().label(number) + "\"");
        }
        underlying.write(out, number);
    }

    private Value labelled(ValueReader in, Value.Int number) {
        Optional<EnumSchema> schema = in.schemas.enumeration(type);
        String label = schema.isEmpty() ? null : schema.get().label(number.value());
        return label == null ? number : new Value.Enumerator(label, "");
    }
}
