package dev.pakfs.cli.print;

import com.google.gson.JsonElement;
import com.google.gson.JsonParser;
import dev.pakfs.asset.object.compare.ValueClash;
import dev.pakfs.asset.object.json.JsonOutput;
import dev.pakfs.asset.object.value.Value;
import dev.pakfs.patch.merge.Overlap;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Describes the values over which mods clash, as text and as JSON, for conflicts and merge. */
public final class ClashText {
    private static final int MAX_VALUE_LENGTH = 100;

    /** One clash. {@code property} is null if it is over the whole file, and each value then says what its mod does. */
    public record ClashJson(
            @Nullable String property, @Nullable JsonElement base, List<VersionJson> mods) {}

    /** What one mod makes of the value. */
    public record VersionJson(
            String mod, boolean removed, @Nullable JsonElement value) {}

    private ClashText() {}

    /** A line for each clash, and below it one for each mod. */
    public static List<String> lines(Overlap overlap) {
        List<String> lines = new ArrayList<>();
        for (ValueClash clash : overlap.clashes()) {
            boolean isWholeFile = clash.property().isEmpty();
            lines.add(
                    isWholeFile
                            ? "the whole file"
                            : clash.property() + (clash.base() == null ? "" : ": " + brief(clash.base())));
            for (ValueClash.Version version : clash.versions()) {
                Value value = version.value();
                lines.add("  " + version.mod()
                        + (value == null
                                ? " removes it"
                                : isWholeFile ? " " + JsonOutput.keyText(value) : " sets " + brief(value)));
            }
        }
        return lines;
    }

    public static List<ClashJson> json(Overlap overlap) {
        return overlap.clashes().stream()
                .map(clash -> new ClashJson(
                        clash.property().isEmpty() ? null : clash.property(),
                        json(clash.base()),
                        clash.versions().stream()
                                .map(version ->
                                        new VersionJson(version.mod(), version.value() == null, json(version.value())))
                                .toList()))
                .toList();
    }

    private static @Nullable JsonElement json(@Nullable Value value) {
        return value == null ? null : JsonParser.parseString(JsonOutput.compact(value));
    }

    private static String brief(Value value) {
        String text = JsonOutput.compact(value);
        return text.length() <= MAX_VALUE_LENGTH ? text : text.substring(0, MAX_VALUE_LENGTH) + "...";
    }
}
