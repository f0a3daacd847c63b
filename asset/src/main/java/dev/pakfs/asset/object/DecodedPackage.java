package dev.pakfs.asset.object;

import dev.pakfs.asset.header.ScriptObjects;
import dev.pakfs.asset.object.json.JsonOutput;
import dev.pakfs.asset.object.property.PackageTables;
import dev.pakfs.asset.object.value.Member;
import dev.pakfs.asset.object.value.PropertyKind;
import dev.pakfs.asset.object.value.Value;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;

/**
 * The values of one package.
 *
 * @param warnings what holds for the whole package, such as that it needs mappings
 * @param tables what its values point into, for writing them again while the package is open
 */
public record DecodedPackage(String name, List<DecodedExport> exports, List<String> warnings, PackageTables tables) {
    /** The whole file that the decoded view shows. */
    public byte[] json() {
        return JsonOutput.editableDocument(toValue());
    }

    /** The package as its JSON shows it, without the version and the checksum. */
    public Value.Struct toValue() {
        List<Member> members = new ArrayList<>();
        members.add(new Member("package", new Value.Str(name)));
        if (!warnings.isEmpty()) {
            members.add(new Member("warnings", Value.texts(warnings)));
        }
        List<Value> values = exports.stream().<Value>map(DecodedExport::toValue).toList();
        members.add(new Member("exports", new Value.Elements(PropertyKind.ARRAY, values)));
        return new Value.Struct("", members);
    }

    /** Gives one line for each value, without its end: the export's number and name, the property and the value. */
    public void flatLines(Consumer<String> lines) {
        for (DecodedExport export : exports) {
            String start = export.index() + "\t" + oneColumn(export.name()) + "\t";
            export.flatten(value -> lines.accept(start + oneColumn(value.property()) + "\t" + value.value()));
        }
    }

    /** Whether every export's properties were decoded. If not, {@link #softPackages} may lack some. */
    public boolean hasAllProperties() {
        var undecoded = new AtomicBoolean();
        forEachValue(value -> undecoded.compareAndSet(false, value instanceof Value.Undecoded));
        return !undecoded.get() && exports.stream().allMatch(export -> export.error() == null);
    }

    /** The packages that its soft paths and string-table texts name, but for itself and native ones. */
    public Set<String> softPackages() {
        Set<String> packages = new LinkedHashSet<>();
        forEachValue(value -> {
            boolean isText =
                    value instanceof Value.Struct struct && struct.type().equals("Text");
            Value path = isText ? ((Value.Struct) value).get("Table").orElse(value) : value;
            if (path instanceof Value.Str text && (isText || text.kind() == PropertyKind.SOFT_OBJECT)) {
                packages.add(text.text().split("[.:]", 2)[0]);
            }
        });
        packages.removeIf(
                other -> !other.startsWith("/") || ScriptObjects.isScript(other) || other.equalsIgnoreCase(name));
        return packages;
    }

    private void forEachValue(Consumer<Value> visitor) {
        for (DecodedExport export : exports) {
            export.properties().forEach(visitor);
            export.tail().forEach(visitor);
        }
    }

    private static String oneColumn(String name) {
        return name.replace("\t", "\\t").replace("\n", "\\n").replace("\r", "\\r");
    }
}
