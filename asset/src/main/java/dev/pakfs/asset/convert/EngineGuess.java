package dev.pakfs.asset.convert;

import dev.pakfs.asset.graph.PackageGraph;
import dev.pakfs.asset.graph.PackageNode;
import dev.pakfs.asset.header.EngineVersion;
import dev.pakfs.asset.header.ObjectRef;
import dev.pakfs.asset.header.ScriptObjects;
import dev.pakfs.asset.header.ZenHeader;
import dev.pakfs.iostore.IoStore;
import dev.pakfs.iostore.TocVersion;
import dev.pakfs.vfs.io.PakfsException;
import java.util.List;

/**
 * The release that cooked a Zen package. Some releases write the same Zen header, and yet different legacy ones.
 *
 * @param certain false if another release would fit the package too, and would give another legacy header
 */
public record EngineGuess(EngineVersion engine, boolean certain) {
    private static final long CLASS_OF_5_7 =
            ObjectRef.script(List.of("/Script/Engine", "MaterialAggregate")).hash();
    private static final long CLASS_OF_5_8 =
            ObjectRef.script(List.of("/Script/Engine", "ToonProfile")).hash();

    /** By the package's header, its container's versions, and the classes that the game has. */
    public static EngineGuess of(PackageGraph graph, PackageNode node, ZenHeader header) throws PakfsException {
        List<EngineVersion> possible = graph.possibleEngines(node, header);
        boolean hasTocOfUe6 = graph.entry(node)
                .filter(entry -> entry.layer().container() instanceof IoStore store
                        && store.layout().version().has(TocVersion.Feature.CIPHER_CHOICE))
                .isPresent();
        return hasTocOfUe6 && possible.contains(EngineVersion.UE6_0)
                ? new EngineGuess(EngineVersion.UE6_0, true)
                : among(possible, graph.scriptObjects());
    }

    /** From UE 5.6 it goes by the classes that came with each release. Before, it takes the newest. */
    public static EngineGuess among(List<EngineVersion> possible, ScriptObjects scripts) {
        EngineVersion byClasses = scripts.row(CLASS_OF_5_8) != null
                ? EngineVersion.UE5_8
                : scripts.row(CLASS_OF_5_7) != null ? EngineVersion.UE5_7 : EngineVersion.UE5_6;
        EngineVersion engine = possible.stream()
                .filter(release -> release.isAtLeast(byClasses))
                .findFirst()
                .orElse(possible.get(possible.size() - 1));
        return new EngineGuess(engine, possible.size() == 1 || !engine.isAtLeast(EngineVersion.UE5_0));
    }
}
