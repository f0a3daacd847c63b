package dev.pakfs.patch.pack;

import dev.pakfs.asset.header.CookedPackage;
import dev.pakfs.asset.header.ZenHeader;
import dev.pakfs.iostore.PackageFile;
import dev.pakfs.patch.convert.TargetLayout;
import dev.pakfs.patch.inventory.BuildFile;
import dev.pakfs.patch.inventory.JobContext;
import dev.pakfs.vfs.io.PakfsException;
import dev.pakfs.vfs.io.TaskPool;
import java.util.List;
import java.util.Optional;

/** Checks the packages that are about to be packed: their export sizes against their files, and their layouts. */
public final class PackageCheck {
    private static final int WARNINGS_SHOWN = 5;

    private PackageCheck() {}

    /**
     * Refuses a loose package that the engine could not load. One from a container has been shipped as it is, and only
     * gets a warning, unless it is a Zen package of another engine.
     */
    public static void run(PackInput input, TargetLayout target, JobContext context) throws PakfsException {
        List<BuildFile> headers =
                input.files().stream().filter(BuildFile::isPackageHeader).toList();
        List<String> warnings = TaskPool.map(headers, context.threads(), file -> check(file, input, target)).stream()
                .flatMap(Optional::stream)
                .toList();
        warnings.stream().limit(WARNINGS_SHOWN).forEach(context.options().warnings());
        if (warnings.size() > WARNINGS_SHOWN) {
            context.options()
                    .warnings()
                    .accept(warnings.size() - WARNINGS_SHOWN
                            + " more packages have such faults. pakfs check lists them.");
        }
    }

    /** Refuses a Zen package, unless it is in a pak already. */
    static void refuseZenInPak(BuildFile file) throws PakfsException {
        if ((file.isLoose() || file.entry().isChunk())
                && file.packageHeader().filter(ZenHeader.class::isInstance).isPresent()) {
            throw file.refusal(
                    "it is a Zen package, which the engine cannot load from a pak",
                    "Write a .utoc, or cook without IoStore");
        }
    }

    private static Optional<String> check(BuildFile file, PackInput input, TargetLayout target) throws PakfsException {
        // A mod in a pak may replace the header alone.
        BuildFile uexp = input.builds().stream()
                .map(build -> build.find(file.withSuffix(PackageFile.EXPORTS)))
                .filter(found -> found != null && found.hasData())
                .findFirst()
                .orElse(null);
        try (CookedPackage cooked = file.openPackage(uexp).orElse(null)) {
            if (cooked == null) {
                return Optional.empty();
            }
            boolean zen = cooked.header() instanceof ZenHeader;
            Optional<PakfsException> misfit = Optional.ofNullable(target.engine())
                    .flatMap(engine -> engine.misfit(cooked.header()))
                    .map(cookedBy -> target.misfit(file, cooked.header()));
            if (zen && !target.zen()) {
                refuseZenInPak(file);
            } else if (zen && misfit.isPresent()) {
                throw misfit.get();
            }
            try {
                if (zen || uexp != null || cooked.exportData().size() > 0) {
                    cooked.checkExports();
                }
            } catch (PakfsException e) {
                if (file.isLoose()) {
                    throw e;
                }
                return Optional.of(e.getMessage());
            }
            return misfit.map(PakfsException::getMessage);
        }
    }
}
