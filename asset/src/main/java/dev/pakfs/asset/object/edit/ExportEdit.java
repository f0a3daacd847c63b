package dev.pakfs.asset.object.edit;

import dev.pakfs.asset.object.DecodedExport;
import dev.pakfs.asset.object.json.JsonComparison;
import dev.pakfs.asset.object.json.JsonValue;
import dev.pakfs.asset.object.property.PropertyList;
import dev.pakfs.asset.object.property.ValueWriter;
import dev.pakfs.asset.object.schema.TypeName;
import dev.pakfs.asset.object.value.Member;
import dev.pakfs.asset.object.value.Value;
import dev.pakfs.vfs.io.PakfsException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The edited JSON of one export, and the bytes that it stands for. */
record ExportEdit(DecodedExport original, JsonValue json) {
    private static final String PROPERTIES = "properties";

    /**
     * An export's new bytes.
     *
     * @param propertiesGrowth by how much the bytes that follow the properties have moved
     */
    @SuppressWarnings("ArrayRecordComponent")
    record Encoded(byte[] bytes, int propertiesGrowth) {}

    /** Whether any value differs. Refuses a change to what is only shown; that may be left out, but not altered. */
    boolean isChanged(JsonComparison comparison) throws PakfsException {
        Set<String> editable = editableKeys(original);
        for (Member shown : original.toValue().members()) {
            if (!editable.contains(shown.key()) && json.has(shown.key())) {
                Optional<JsonValue> altered = comparison.firstDifference(json.member(shown.key()), shown.value());
                if (altered.isPresent()) {
                    throw altered.get()
                            .refuse(
                                    "this is only shown, and cannot be edited; nor can exports be added, removed or reordered",
                                    "Restore it");
                }
            }
        }
        Optional<JsonValue> change = firstDifference(original, comparison);
        if (change.isPresent() && original.error() != null) {
            throw change.get()
                    .refuse(
                            "an export that is not wholly decoded cannot be edited: "
                                    + original.error().replaceFirst("\\.$", ""),
                            "Restore it");
        }
        return change.isPresent();
    }

    /** The first of the edited values that a decoded export does not hold. */
    Optional<JsonValue> firstDifference(DecodedExport export, JsonComparison comparison) {
        List<Member> values = new ArrayList<>(export.layout().editableTail().members());
        values.add(0, new Member(PROPERTIES, export.properties()));
        return comparison.firstDifference(editablePart(), new Value.Struct("", values));
    }

    /** Encodes the properties and the editable native data anew, and copies all other bytes of {@code before}. */
    Encoded encode(byte[] before, ValueWriter.Context context) throws PakfsException {
        DecodedExport.Layout layout = original.layout();
        var out = new ValueWriter(context);
        out.bytes().bytes(before, 0, layout.propertiesStart());
        new PropertyList(TypeName.ofPath(original.classPath()))
                .write(out, json.member(PROPERTIES), original.properties());
        int propertiesGrowth = out.bytes().size() - layout.propertiesEnd();
        out.bytes().bytes(before, layout.propertiesEnd(), layout.tailStart() - layout.propertiesEnd());
        if (layout.tailSerializer() != null) {
            layout.tailSerializer()
                    .write(out, editablePart().select(key -> !key.equals(PROPERTIES)), layout.editableTail());
        } else {
            editablePart().allowOnly(List.of(PROPERTIES));
        }
        out.bytes().bytes(before, layout.tailEnd(), before.length - layout.tailEnd());
        return new Encoded(out.bytes().toArray(), propertiesGrowth);
    }

    /** The JSON without what the original only shows. A key that the original lacks stays, to be used or refused. */
    private JsonValue editablePart() {
        Set<String> onlyShown =
                original.toValue().members().stream().map(Member::key).collect(Collectors.toCollection(HashSet::new));
        onlyShown.addAll(List.of("warnings", "error", "undecodedBytes"));
        onlyShown.removeAll(editableKeys(original));
        return json.select(key -> !onlyShown.contains(key));
    }

    private static Set<String> editableKeys(DecodedExport export) {
        return Stream.concat(
                        Stream.of(PROPERTIES),
                        export.layout().editableTail().members().stream().map(Member::key))
                .collect(Collectors.toSet());
    }
}
