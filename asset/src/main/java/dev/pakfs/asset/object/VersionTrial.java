package dev.pakfs.asset.object;

import dev.pakfs.asset.header.EngineVersion;
import dev.pakfs.vfs.io.Content;
import dev.pakfs.vfs.io.PakfsException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;

/**
 * Decodes one export whose engine version may be in doubt. The newest candidate is tried first, and an older one only
 * if it would read something differently and the first did not end exactly. Nothing carries over between exports.
 */
final class VersionTrial {
    /** The largest export that is decoded whole. */
    private static final int MAX_EXPORT_BYTES = 512 << 20;

    /** The properties of a texture or mesh end long before its bulk data, so only this much is read at first. */
    private static final int FIRST_READ = 1 << 15;

    private static final Comparator<ExportReader> BEST_FIRST = Comparator.<ExportReader, Boolean>comparing(
                    attempt -> attempt.failure() != null)
            .thenComparingInt(attempt -> attempt.values().undecodedValues())
            .thenComparing(attempt -> attempt.failure() == null && attempt.bytesLeft() > 0);

    private final LinkedPackage linked;
    private final int index;
    private final boolean definitionOnly;
    private final Content content;
    private byte[] bytes;

    private VersionTrial(LinkedPackage linked, int index, boolean definitionOnly, Content content)
            throws PakfsException {
        this.linked = linked;
        this.index = index;
        this.definitionOnly = definitionOnly;
        this.content = content;
        this.bytes = content.bytes(0, (int) Math.min(content.size(), FIRST_READ));
    }

    /** Fails only if the container cannot be read, which is no fault of the export's and may pass. */
    static DecodedExport decode(LinkedPackage linked, int index, boolean definitionOnly) throws PakfsException {
        Content content;
        try {
            content = linked.cooked().export(index);
        } catch (PakfsException outside) {
            List<EngineVersion> engines = linked.engines().newestFirst();
            return new ExportReader(linked, index, new byte[0], engines.get(0), true)
                    .result(engines, words(outside), List.of());
        }
        return new VersionTrial(linked, index, definitionOnly, content).run();
    }

    private DecodedExport run() throws PakfsException {
        List<EngineVersion> candidates = linked.engines().newestFirst();
        // UE 5.0 can read the data of 5.1 without failing, so no trial may settle that pair.
        boolean trialIsSafe = !candidates.contains(EngineVersion.UE5_0);
        List<ExportReader> attempts = new ArrayList<>(2);
        for (List<EngineVersion> untried = new ArrayList<>(candidates); !untried.isEmpty(); ) {
            ExportReader attempt = attempt(untried.get(0));
            attempts.add(attempt);
            if (trialIsSafe && attempt.isClean() && attempt.bytesLeft() == 0) {
                break;
            }
            untried.removeIf(attempt.values()::readsAlikeAs);
        }
        ExportReader best = Collections.min(attempts, BEST_FIRST);
        List<EngineVersion> engines = new ArrayList<>(candidates);
        engines.removeIf(engine -> !best.values().readsAlikeAs(engine));
        PakfsException failure = best.failure();
        if (failure != null) {
            return best.result(
                    engines,
                    words(attempts.size() > 1 ? failure.or("name the version with --engine") : failure),
                    List.of());
        }
        boolean inDoubt = attempts.size() > 1
                && attempts.stream()
                        .anyMatch(rival -> rival != best
                                && (!trialIsSafe || BEST_FIRST.compare(rival, best) == 0)
                                && !rival.fingerprint().equals(best.fingerprint()));
        return best.result(
                engines,
                null,
                inDoubt
                        ? List.of("It is read as UE " + engines.get(0)
                                + ", but another version that it may be of gives other values. Name it with --engine.")
                        : List.of());
    }

    private ExportReader attempt(EngineVersion engine) throws PakfsException {
        var attempt = new ExportReader(linked, index, bytes, engine, definitionOnly);
        PakfsException failure = attempt.failure();
        boolean lacksSchema = failure != null && failure.kind() == PakfsException.Kind.MISSING;
        if (attempt.isClean() || lacksSchema || bytes.length == Math.min(content.size(), MAX_EXPORT_BYTES)) {
            return attempt;
        }
        bytes = content.bytes(0, (int) Math.min(content.size(), MAX_EXPORT_BYTES));
        return attempt(engine);
    }

    private static String words(PakfsException failure) {
        return failure.problem() + ". " + failure.remedy() + ".";
    }
}
