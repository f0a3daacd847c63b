package dev.pakfs.cli.packages;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonNull;
import com.google.gson.JsonObject;
import com.google.gson.JsonParseException;
import com.google.gson.JsonParser;
import dev.pakfs.asset.graph.ImportCheck;
import dev.pakfs.asset.graph.PackageFault;
import dev.pakfs.game.text.TextFile;
import dev.pakfs.vfs.io.PakfsException;
import dev.pakfs.vfs.tree.Names;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;

/** The faults that an earlier {@code check --json} found, which a later check accepts. */
final class CheckBaseline {
    static final CheckBaseline NONE = new CheckBaseline(Set.of());

    private static final int MAX_LENGTH = 256 << 20;

    // The parts that make a fault the same one, in lower case.
    private final Set<List<String>> known;

    private CheckBaseline(Set<List<String>> known) {
        this.known = known;
    }

    static CheckBaseline read(Path file) throws PakfsException {
        try {
            JsonObject report =
                    JsonParser.parseString(TextFile.read(file, MAX_LENGTH)).getAsJsonObject();
            Set<List<String>> known = new HashSet<>();
            for (JsonElement row : array(report, "missing")) {
                JsonObject missing = row.getAsJsonObject();
                String target = text(
                        missing, missing.has("object") && !missing.get("object").isJsonNull() ? "object" : "package");
                array(missing, "importers").forEach(importer -> known.add(key(target, importer.getAsString())));
            }
            // The first release had no such field.
            for (JsonElement row : report.has("faults") ? array(report, "faults") : new JsonArray()) {
                known.add(key(text(row.getAsJsonObject(), "kind"), text(row.getAsJsonObject(), "package")));
            }
            return new CheckBaseline(known);
        } catch (JsonParseException | IllegalStateException | UnsupportedOperationException e) {
            throw PakfsException.usage(
                            file,
                            "it is not the JSON of an earlier check",
                            "Write one with pakfs check SOURCE --json > FILE")
                    .causedBy(e);
        }
    }

    /** The same missing thing with only those importers that are new; empty if none is. */
    Optional<ImportCheck.Dangling> newPartOf(ImportCheck.Dangling dangling) {
        String target = Objects.requireNonNullElse(dangling.object(), dangling.packageName());
        List<String> importers = dangling.importers().stream()
                .filter(importer -> !known.contains(key(target, importer)))
                .toList();
        return importers.isEmpty()
                ? Optional.empty()
                : Optional.of(new ImportCheck.Dangling(dangling.packageName(), dangling.object(), importers));
    }

    boolean isNew(PackageFault fault) {
        return !known.contains(key(fault.kind().name(), fault.packageName()));
    }

    private static List<String> key(String what, String packageName) {
        return List.of(Names.fold(what), Names.fold(packageName));
    }

    private static JsonArray array(JsonObject object, String field) {
        return Objects.requireNonNullElse(object.get(field), JsonNull.INSTANCE).getAsJsonArray();
    }

    private static String text(JsonObject object, String field) {
        return Objects.requireNonNullElse(object.get(field), JsonNull.INSTANCE).getAsString();
    }
}
