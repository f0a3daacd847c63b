package dev.pakfs.asset.graph;

import dev.pakfs.asset.header.CookedPackage;
import dev.pakfs.asset.header.PackageHeader;
import dev.pakfs.asset.header.ZenHeader;
import dev.pakfs.vfs.io.PakfsException;
import dev.pakfs.vfs.tree.Container;
import dev.pakfs.vfs.tree.Entry;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Something in one package that keeps the engine from loading it. {@code problem} says what, in words. */
public record PackageFault(String packageName, Kind kind, String problem) {
    /** What is wrong. */
    public enum Kind {
        /** The export map does not agree with the export data. */
        EXPORTS,
        /** The package was cooked for another engine, or for the other kind of container. */
        LAYOUT
    }

    /** The faults of an open package. {@code engine} is null if it is not known. */
    static List<PackageFault> in(CookedPackage cooked, String name, Entry entry, @Nullable BuildEngine engine) {
        List<PackageFault> faults = new ArrayList<>();
        layoutProblem(cooked.header(), entry, engine)
                .ifPresent(problem -> faults.add(new PackageFault(name, Kind.LAYOUT, problem)));
        try {
            cooked.checkExports();
        } catch (PakfsException e) {
            faults.add(new PackageFault(name, Kind.EXPORTS, e.problem()));
        }
        return faults;
    }

    private static Optional<String> layoutProblem(PackageHeader header, Entry entry, @Nullable BuildEngine engine) {
        boolean zen = header instanceof ZenHeader;
        String layer = entry.layer().name();
        // A loose package may be in either layout, since packing converts it.
        if (entry.layer().container().addressing() != Container.Addressing.LOOSE) {
            if (zen && !entry.isChunk()) {
                return Optional.of("it is a Zen package, which the engine cannot load from a pak such as " + layer);
            } else if (!zen && (entry.isChunk() || (engine != null && engine.zen()))) {
                return Optional.of(layer + " has it as a legacy package, which a build with IoStore cannot load");
            }
        }
        return Optional.ofNullable(engine)
                .flatMap(known -> known.misfit(header))
                .map(cookedBy -> layer + " has it cooked for " + cookedBy + ", and the build is for " + engine);
    }
}
