package dev.pakfs.game.content;

import dev.pakfs.asset.convert.EngineGuess;
import dev.pakfs.asset.convert.PackageLookup;
import dev.pakfs.asset.convert.ZenToLegacy;
import dev.pakfs.asset.header.CookedPackage;
import dev.pakfs.asset.header.EngineVersion;
import dev.pakfs.asset.header.ZenHeader;
import dev.pakfs.game.source.Build;
import dev.pakfs.iostore.PackageFile;
import dev.pakfs.vfs.io.Content;
import dev.pakfs.vfs.io.PakfsException;
import java.util.List;
import java.util.OptionalInt;

/** The files of the legacy view: each Zen package as a header and a {@code .uexp}. Bulk files need no change. */
final class LegacyFiles implements FileGenerator {
    private final StoredPackages packages;
    private final ViewSettings settings;
    private final GeneratedBytesCache cache;

    LegacyFiles(Build build, ViewSettings settings, GeneratedBytesCache cache) {
        this.packages = new StoredPackages(build);
        this.settings = settings;
        this.cache = cache;
    }

    @Override
    public Role role(int storedFile) {
        PackageFile part = PackageFile.of(packages.name(storedFile)).orElse(null);
        if (part == null) {
            return Role.STORED;
        } else if (part.isHeader()) {
            return mayBeZen(storedFile) ? Role.REPLACED : Role.STORED;
        }
        // The .uexp of a pak that the game ignores does not fit the header that is made from IoStore's package.
        OptionalInt header =
                part.suffix().equals(PackageFile.EXPORTS) ? packages.headerOf(storedFile, part) : OptionalInt.empty();
        return header.isPresent() && mayBeZen(header.getAsInt()) ? Role.HIDDEN : Role.STORED;
    }

    /** Outside IoStore, only the bytes of a header without a {@code .uexp} tell its layout. */
    private boolean mayBeZen(int header) {
        return packages.entry(header).isChunk() || packages.uexpOf(header).isEmpty();
    }

    @Override
    public String mainName(String storedName) {
        return storedName;
    }

    @Override
    public List<String> possibleSources(String name) {
        return PackageFile.of(name)
                .filter(part -> part.suffix().equals(PackageFile.EXPORTS))
                .map(PackageFile::headerPaths)
                .orElse(List.of(name));
    }

    @Override
    public List<String> furtherNames(int storedFile) throws PakfsException {
        PackageFile part = PackageFile.of(packages.name(storedFile)).orElseThrow();
        // Of an X.uasset and an X.umap only one can have the X.uexp.
        boolean ownsUexp = packages.headerOf(storedFile, part).equals(OptionalInt.of(storedFile));
        return ownsUexp && isZen(storedFile) ? List.of(part.stem() + PackageFile.EXPORTS) : List.of();
    }

    private boolean isZen(int header) throws PakfsException {
        if (packages.entry(header).isChunk()) {
            return true;
        }
        try (CookedPackage cooked = packages.open(header)) {
            return cooked.header() instanceof ZenHeader;
        } catch (PakfsException e) {
            if (StoredPackages.mayPass(e)) {
                throw e;
            }
            packages.warnOnce(e.getMessage() + " It is shown as it is stored.");
            return false;
        }
    }

    @Override
    public Content open(int storedFile, String name) throws PakfsException {
        if (!isZen(storedFile)) {
            return packages.entry(storedFile).open();
        } else if (name.equals(packages.name(storedFile))) {
            return Content.of(cache.get(List.of(this, storedFile), () -> {
                try (CookedPackage zen = packages.open(storedFile)) {
                    Content header = convert(storedFile, zen).headerData();
                    return header.bytes(0, (int) header.size());
                }
            }));
        }
        // Export data may be larger than any cache, so it is read through the stored package.
        CookedPackage zen = packages.open(storedFile);
        try {
            return convert(storedFile, zen).exportData().closedBy(zen::close);
        } catch (PakfsException | RuntimeException e) {
            zen.close();
            throw e;
        }
    }

    private CookedPackage convert(int storedFile, CookedPackage zen) throws PakfsException {
        if (!(zen.header() instanceof ZenHeader header)) {
            throw PakfsException.unsupported(zen.subject(), "it lies in IoStore, but is no Zen package");
        }
        EngineVersion engine = settings.writeAs() != null ? settings.writeAs() : settings.engine();
        if (engine == null) {
            EngineGuess guess = EngineGuess.of(packages.graph(), packages.node(storedFile), header);
            engine = guess.engine();
            if (!guess.certain()) {
                packages.warnOnce("the build does not tell its engine's version, so headers are written as those of "
                        + engine + ". If that is wrong, name it with --engine.");
            }
        }
        return ZenToLegacy.convert(zen, engine, PackageLookup.of(packages.graph()), packages::warnOnce);
    }
}
