package dev.pakfs.cli.print;

import com.google.gson.JsonObject;
import dev.pakfs.codec.Codec;
import dev.pakfs.game.query.ModWarnings;
import dev.pakfs.vfs.tree.Claim;
import dev.pakfs.vfs.tree.Container;
import dev.pakfs.vfs.tree.Entry;
import dev.pakfs.vfs.tree.Layer;
import dev.pakfs.vfs.tree.Names;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Describes entries and their claims to a path, as text and as JSON, in the same way for every command. */
public final class EntryText {
    private record EntryJson(String path, long size, long storedSize, String codec, String container) {}

    private record ClaimJson(long priority, String verdict) {}

    private record ClaimsJson(String path, @Nullable String winner, boolean tie, List<JsonObject> layers) {}

    private EntryText() {}

    public static String codec(Codec codec) {
        return codec.isKnown() ? Names.fold(codec.name()) : codec.name();
    }

    public static String priority(long value) {
        return "priority " + (value >= Layer.Priority.LOOSE ? "top" : value);
    }

    public static JsonObject json(String path, Entry entry) {
        String container = entry.layer().name();
        return Json.of(
                new EntryJson(path, entry.size(), entry.storedSize(), codec(entry.codec()), container),
                entry.isChunk() ? Map.of("chunkId", entry.chunkId().toString()) : null);
    }

    /** A path with all the entries that claim it, the winner first. */
    public static JsonObject json(String path, List<Claim> claims) {
        Claim first = claims.get(0);
        String winner =
                first.verdict() == Claim.Verdict.WINS ? first.entry().layer().name() : null;
        List<JsonObject> layers = claims.stream().map(EntryText::json).toList();
        return Json.of(new ClaimsJson(path, winner, claims.stream().anyMatch(Claim::lostTie), layers));
    }

    private static JsonObject json(Claim claim) {
        Entry entry = claim.entry();
        return Json.of(
                json(entry.path(), entry),
                new ClaimJson(entry.layer().priority().value(), verdict(claim)));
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
                    entry.isDeleteRecord() ? "" : ", " + Sizes.count(entry.size(), "byte"),
                    remark(claim, claims.get(0).entry())));
        }
        Layer winner = claims.get(0).entry().layer();
        List<String> renames = claims.stream()
                .flatMap(claim -> ModWarnings.nameLoses(claim, claims.get(0)).stream())
                .toList();
        claims.stream()
                .filter(Claim::lostTie)
                .findFirst()
                .ifPresent(loser -> lines.add(tie(winner, loser.entry().layer())
                        + (renames.isEmpty() ? " SOURCE@N sets a priority by hand." : "")));
        lines.addAll(renames);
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
        return "A tie was broken by " + rule + ".";
    }
}
