package dev.pakfs.asset.object;

import dev.pakfs.asset.header.EngineVersion;
import dev.pakfs.asset.object.json.FlatValue;
import dev.pakfs.asset.object.property.ValueSerializer;
import dev.pakfs.asset.object.value.Member;
import dev.pakfs.asset.object.value.PropertyKind;
import dev.pakfs.asset.object.value.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * One object of a package.
 *
 * @param index its row in the export map, from 0
 * @param outer the path of the object that it is inside; empty if it is directly in the package
 * @param properties those that are stored; after an error, those that came before it
 * @param tail the native data that was decoded, such as {@code rows}
 * @param undecodedBytes the size of the native data that was not
 * @param error why decoding stopped, and what to do
 * @param warnings what was guessed, or left as bytes
 */
public record DecodedExport(
        int index,
        String name,
        String path,
        String classPath,
        String outer,
        Value.Struct properties,
        Value.Struct tail,
        long undecodedBytes,
        @Nullable String error,
        List<String> warnings,
        Layout layout) {

    /**
     * Where the parts lie in the export's bytes, and how to write them again. It holds only if there is no error.
     *
     * @param propertiesEnd also valid after an error, and then 0 if the properties themselves failed
     * @param tailStart where {@code editableTail} starts. What lies between the properties and here is only shown.
     * @param engines the versions that read the export in this way, newest first
     */
    public record Layout(
            int propertiesStart,
            int propertiesEnd,
            int tailStart,
            int tailEnd,
            @Nullable ValueSerializer tailSerializer,
            Value.Struct editableTail,
            @Nullable StructDefinition definition,
            List<EngineVersion> engines) {}

    /** The path without the package, such as {@code Map:PersistentLevel.Door}. It is unique in its package. */
    public String pathInPackage() {
        return path.substring(path.indexOf('.') + 1);
    }

    public DecodedExport withValues(Value.Struct otherProperties, Value.Struct otherTail) {
        return new DecodedExport(
                index,
                name,
                path,
                classPath,
                outer,
                otherProperties,
                otherTail,
                undecodedBytes,
                error,
                warnings,
                layout);
    }

    /** The export as its JSON shows it. */
    public Value.Struct toValue() {
        List<Member> members = new ArrayList<>();
        members.add(new Member("name", new Value.Str(name)));
        members.add(new Member("class", new Value.Str(classPath)));
        if (!outer.isEmpty()) {
            members.add(new Member("outer", new Value.Str(outer)));
        }
        members.add(new Member("properties", properties));
        members.addAll(tail.members());
        if (undecodedBytes > 0) {
            members.add(new Member("undecodedBytes", new Value.Int(PropertyKind.INT64, undecodedBytes)));
        }
        if (!warnings.isEmpty()) {
            members.add(new Member("warnings", Value.texts(warnings)));
        }
        if (error != null) {
            members.add(new Member("error", new Value.Str(error)));
        }
        return new Value.Struct("", members);
    }

    /** Gives each value on its own. The members of the tail come after the properties, spelled as {@code @Rows}. */
    public void flatten(Consumer<FlatValue> lines) {
        FlatValue.flatten("", properties, lines);
        tail.members().forEach(member -> FlatValue.flatten(flatKey(member.key()), member.value(), lines));
        if (undecodedBytes > 0) {
            lines.accept(new FlatValue("@UndecodedBytes", Long.toString(undecodedBytes)));
        }
        warnings.forEach(warning -> FlatValue.flatten("@Warning", new Value.Str(warning), lines));
        if (error != null) {
            FlatValue.flatten("@Error", new Value.Str(error), lines);
        }
    }

    /** How a member of the tail is spelled where it stands among properties. */
    public static String flatKey(String tailKey) {
        return "@" + Character.toUpperCase(tailKey.charAt(0)) + tailKey.substring(1);
    }
}
