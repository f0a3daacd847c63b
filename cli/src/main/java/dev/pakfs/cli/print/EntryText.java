package dev.pakfs.cli.print;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonPrimitive;
import dev.pakfs.asset.graph.PackageGraph;
import dev.pakfs.asset.graph.PackageNode;
import dev.pakfs.codec.Codec;
import dev.pakfs.vfs.tree.Claim;
import dev.pakfs.vfs.tree.Container;
import dev.pakfs.vfs.tree.Entry;
import dev.pakfs.vfs.tree.Layer;
import dev.pakfs.vfs.tree.Names;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;

/** How entries and claims are put, in words and in JSON, the same in every command. */
public final class EntryText {
    private EntryText() {}

    public static String codec(Codec codec) {
        return codec.isKnown() ? Names.fold(codec.name()) : codec.name();
    }

    public static String priority(long value) {
        return "priority " + (value >= Layer.Priority.LOOSE ? "top" : value);
    }

    public static JsonObject json(String path, Entry entry) {
        var row = new JsonObject();
        row.addProperty("path", path);
        row.addProperty("size", entry.size());
        row.addProperty("storedSize", entry.storedSize());
        row.addProperty("codec", codec(entry.codec()));
        row.addProperty("container", entry.layer().name());
        if (entry.isChunk()) {
            row.addProperty("chunkId", entry.chunkId().toString());
        }
        return row;
    }

    public static JsonObject json(PackageGraph graph, PackageNode node) {
        var row = new JsonObject();
        row.addProperty("name", graph.name(node));
        row.addProperty("id", node.hex());
        row.addProperty("present", graph.isPresent(node));
        row.addProperty("size", graph.size(node));
        return row;
    }

    public static <T> JsonArray array(List<T> items, Function<T, JsonElement> toJson) {
        var array = new JsonArray();
        items.forEach(item -> array.add(toJson.apply(item)));
        return array;
    }

    public static JsonArray texts(List<String> texts) {
        return array(texts, JsonPrimitive::new);
    }

    /** A path with all that claim it. */
    public static JsonObject json(String path, List<Claim> claims) {
        var layers = new JsonArray();
        for (Claim claim : claims) {
            JsonObject row = json(claim.entry().path(), claim.entry());
            row.addProperty("priority", claim.entry().layer().priority().value());
            row.addProperty("verdict", verdict(claim));
            layers.add(row);
        }
        Claim first = claims.get(0);
        var result = new JsonObject();
        result.addProperty("path", path);
        result.addProperty(
                "winner",
                first.verdict() == Claim.Verdict.WINS ? first.entry().layer().name() : null);
        result.addProperty("tie", claims.stream().anyMatch(Claim::lostTie));
        result.add("layers", layers);
        return result;
    }

    /** A line for each claim, then one for each rule that the priorities alone do not show. */
    public static List<String> lines(List<Claim> claims) {
        int width = claims.stream()
                .mapToInt(claim -> claim.entry().layer().name().length())
                .max()
                .orElse(1);
        List<String> lines = new ArrayList<>();
        for (Claim claim : claims) {
            Entry entry = claim.entry();
            lines.add(String.format(
                    Locale.ROOT,
                    "%-" + width + "s  %-8s  %s%s%s",
                    entry.layer().name(),
                    verdict(claim),
                    priority(entry.layer().priority().value()),
                    entry.isDeleteRecord() ? "" : ", " + Sizes.count(entry.size(), "byte", "bytes"),
                    remark(claim, claims.get(0).entry())));
        }
        Layer winner = claims.get(0).entry().layer();
        claims.stream()
                .filter(Claim::lostTie)
                .findFirst()
                .ifPresent(loser -> lines.add(tie(winner, loser.entry().layer())));
        if (winner.container().addressing() == Container.Addressing.LOOSE) {
            lines.add("Loose files win here; the engine would take a container's copy first.");
        }
        return lines;
    }

    private static String verdict(Claim claim) {
        return switch (claim.verdict()) {
            case WINS -> "wins";
            case SHADOWED -> "shadowed";
            case DELETES -> "deletes";
            case DELETED -> "deleted";
            case OTHER_CHUNK, IGNORED -> "ignored";
        };
    }

    private static String remark(Claim claim, Entry first) {
        Entry entry = claim.entry();
        return switch (claim.verdict()) {
            case OTHER_CHUNK -> ": its chunk id, " + entry.chunkId() + ", is not the one that the game asks for";
            case IGNORED -> ": the game takes this package from IoStore, never from a pak";
            default -> entry.hasPath() && !entry.path().equals(first.path()) ? ", as " + entry.path() : "";
        };
    }

    private static String tie(Layer winner, Layer loser) {
        Container.Addressing addressing = winner.container().addressing();
        String rule = addressing != loser.container().addressing()
                ? "kind: loose files come before IoStore, and IoStore before paks"
                : addressing == Container.Addressing.CHUNK_ID
                        ? "name: among IoStore containers the path that sorts first wins"
                        : "name: the path that sorts last wins";
        return "A tie was broken by " + rule + ". SOURCE@N sets a priority by hand.";
    }
}
