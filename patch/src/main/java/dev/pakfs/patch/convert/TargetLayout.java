package dev.pakfs.patch.convert;

import static java.util.Objects.requireNonNull;

import dev.pakfs.asset.graph.BuildEngine;
import dev.pakfs.asset.header.EngineVersion;
import dev.pakfs.asset.header.PackageHeader;
import dev.pakfs.asset.header.ZenHeader;
import dev.pakfs.patch.inventory.BuildFile;
import dev.pakfs.patch.inventory.ContainerFormat;
import dev.pakfs.patch.inventory.Inventory;
import dev.pakfs.vfs.io.PakfsException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Which packages a container may hold.
 *
 * @param zen whether it is an IoStore container, which holds Zen packages, and not a pak
 * @param engine null if nothing tells the engine of a pak
 */
public record TargetLayout(boolean zen, @Nullable BuildEngine engine) {
    /**
     * The engine is the one that the user names, or else the one that cooked the packages of {@code model}.
     *
     * @param model the base or, if there is none, the sources
     */
    public static TargetLayout of(@Nullable String named, ContainerFormat format, Inventory model) {
        ContainerFormat.IoStoreFormat ioStore = format.ioStore();
        boolean zen = ioStore != null;
        if (named != null) {
            return new TargetLayout(
                    zen,
                    EngineVersion.named(named)
                            .map(release -> new BuildEngine(zen, List.of(release)))
                            .orElse(null));
        }
        BuildEngine sampled = model.isSnapshot()
                ? null
                : BuildEngine.of(model.tree().layers()).orElse(null);
        if (ioStore == null) {
            return new TargetLayout(false, sampled);
        }
        List<EngineVersion> byHeader = EngineVersion.where(
                release -> release.containerHeaderVersion() == ioStore.header().version());
        List<EngineVersion> byBoth = byHeader.stream()
                .filter(release -> sampled != null && sampled.releases().contains(release))
                .toList();
        // Mod tools write one old container header for every game, so where the two disagree the packages are believed.
        boolean believesPackages = byBoth.isEmpty() && sampled != null && sampled.zen() && model.hasIoStore();
        return new TargetLayout(
                true, believesPackages ? sampled : new BuildEngine(true, byBoth.isEmpty() ? byHeader : byBoth));
    }

    /** The family of the Zen layouts that a container header of this version lists. */
    public static String familyOf(int headerVersion) {
        List<EngineVersion> since = EngineVersion.where(release -> release.containerHeaderVersion() >= headerVersion);
        return (since.isEmpty() ? EngineVersion.UE6_0 : since.get(0))
                .zenLayout()
                .family();
    }

    /** Those of some releases that the target may be. */
    List<EngineVersion> narrow(List<EngineVersion> releases) {
        return releases.stream()
                .filter(release -> engine == null || engine.releases().contains(release))
                .toList();
    }

    /** The failure for a package of another engine. */
    public PakfsException misfit(BuildFile file, PackageHeader header) {
        BuildEngine known = requireNonNull(engine);
        String cookedBy = known.misfit(header).orElse(header.layoutName());
        // Releases that are far apart are named by their families, as inspect names them.
        String family = known.releases().get(0).zenLayout().family();
        boolean farApart = zen
                && header instanceof ZenHeader other
                && !other.layout().family().equals(family);
        return misfit(file, cookedBy, farApart ? family : known.toString());
    }

    public static PakfsException misfit(BuildFile file, String cookedBy, String containerFor) {
        return file.refusal(
                "it was cooked for " + cookedBy + ", and the container is for " + containerFor,
                "Pack it for the engine that cooked it, or cook it again");
    }
}
