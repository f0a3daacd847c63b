package dev.pakfs.patch.pack;

import static java.util.Objects.requireNonNull;

import dev.pakfs.asset.header.PackageHeader;
import dev.pakfs.asset.header.ZenSummary;
import dev.pakfs.iostore.ChunkTypes;
import dev.pakfs.iostore.CityHash;
import dev.pakfs.iostore.ContainerHeader;
import dev.pakfs.iostore.ContainerHeaderWriter;
import dev.pakfs.iostore.PackageFile;
import dev.pakfs.iostore.PackageNames;
import dev.pakfs.iostore.StoreEntry;
import dev.pakfs.patch.inventory.BuildFile;
import dev.pakfs.patch.inventory.InOrder;
import dev.pakfs.patch.inventory.Inventory;
import dev.pakfs.vfs.io.Content;
import dev.pakfs.vfs.io.PakfsException;
import dev.pakfs.vfs.tree.ChunkId;
import dev.pakfs.vfs.tree.Container;
import dev.pakfs.vfs.tree.Names;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Decides which files become chunks, under which ids, and what the container header says of them. */
public final class ChunkAssignment {
    private static final String SHADER_LIBRARY = ".ushaderbytecode";
    private static final Pattern LOCALIZED = Pattern.compile("(/[^/]+)/L10N/([^/]+)(/.+)", Pattern.CASE_INSENSITIVE);

    private final List<Inventory> builds;
    private final ContainerHeader.Form form;
    private final ChunkTypes types;
    private final ContainerHeaderWriter header;
    private final LoosePackages bare;
    private final Map<BuildFile, ChunkId> ids = new HashMap<>();

    /** {@code builds} are the source and then the base, which may know what a bare file cannot tell. */
    ChunkAssignment(List<BuildFile> items, List<Inventory> builds, ContainerHeader.Form form, int threads)
            throws PakfsException {
        this.builds = builds;
        this.form = form;
        this.types = form.types();
        this.header = new ContainerHeaderWriter(form);
        this.bare = new LoosePackages(builds, form);
        List<BuildFile> packages = items.stream().filter(this::isPackage).toList();
        List<LoosePackages.Listed> listed = InOrder.map(packages, threads, this::list);
        Map<String, Long> idsByUnit = new HashMap<>();
        for (int i = 0; i < packages.size(); i++) {
            add(packages.get(i), listed.get(i));
            idsByUnit.put(packages.get(i).unit(), listed.get(i).id().id());
        }
        Map<ChunkId, BuildFile> taken = new HashMap<>();
        for (BuildFile item : items) {
            ChunkId id = ids.containsKey(item) ? ids.get(item) : idOfOther(item, idsByUnit);
            BuildFile rival = id == null ? null : taken.put(id, item);
            if (rival != null) {
                throw new PakfsException(
                        PakfsException.Kind.OUTPUT,
                        item.path,
                        "it and " + rival.path + " have the same chunk id, " + id,
                        "Leave one out");
            } else if (id != null) {
                ids.put(item, id);
            }
        }
        addRedirects();
    }

    /** For an output with no IoStore. Loose packages are checked as they are read. */
    static void checkFitForPak(List<BuildFile> items) throws PakfsException {
        for (BuildFile item : items) {
            if (item.isNameless()) {
                throw item.refusal("it is a chunk with no name, which a pak cannot hold", "Write a .utoc");
            } else if (item.part.isIoStore() && generationOf(item).isPresent()) {
                throw zenInPak(item);
            }
        }
    }

    static PakfsException zenInPak(BuildFile item) {
        return item.refusal(
                "it is a package in IoStore's layout, which the engine cannot load from a pak",
                "Write a .utoc, or cook without IoStore");
    }

    /** Empty unless it is a package in IoStore's layout. */
    public static Optional<ZenSummary.Generation> generationOf(BuildFile item) {
        try (Content content = item.isPackageHeader() ? item.open() : null) {
            return content == null
                    ? Optional.empty()
                    : ZenSummary.Generation.of(PackageHeader.read(content, item.path));
        } catch (PakfsException e) {
            // If it cannot be read, packing it says so.
            return Optional.empty();
        }
    }

    /** Null if it goes into the pak. */
    @Nullable
    ChunkId idOf(BuildFile item) {
        return ids.get(item);
    }

    ContainerHeaderWriter header() {
        return header;
    }

    private boolean isPackage(BuildFile item) {
        if (item.chunkId != null && (!item.part.isLoose() || item.isNameless())) {
            return types.isPackage(item.chunkId) || types.isOptionalSegment(item.chunkId);
        }
        return !staysInPak(item)
                && PackageFile.of(item.path)
                        .filter(file -> file.suffix().matches("(\\.o)?\\.(uasset|umap)"))
                        .isPresent();
    }

    /** A build that has IoStore has sorted its files already. */
    private boolean staysInPak(BuildFile item) {
        return item.part.addressing == Container.Addressing.PATH
                && builds.stream()
                        .anyMatch(build -> build.hasIoStore() && build.parts().contains(item.part));
    }

    private LoosePackages.Listed list(BuildFile item) throws PakfsException {
        if (item.part.isIoStore()) {
            ChunkId id = requireNonNull(item.chunkId);
            checkGeneration(item);
            Optional<StoreEntry> own = item.part.storeEntry(id.id(), types.isOptionalSegment(id));
            StoreEntry entry = own.isPresent() ? own.get() : bare.known(id).orElse(null);
            if (entry != null) {
                String name = Names.fold(item.path).contains("/l10n/")
                        ? PackageNames.of(item.path).orElse("")
                        : "";
                return new LoosePackages.Listed(id, name, entry.sized(item.size));
            }
        }
        return bare.list(item);
    }

    private void checkGeneration(BuildFile item) throws PakfsException {
        ContainerHeader own = item.part.header().orElse(null);
        if (own != null) {
            bare.checkGeneration(item, ZenSummary.Generation.listedIn(own.version()));
        }
    }

    private void add(BuildFile item, LoosePackages.Listed listed) {
        ids.put(item, listed.id());
        if (types.isOptionalSegment(listed.id())) {
            header.addOptionalSegment(listed.id().id(), listed.entry());
            return;
        }
        header.add(listed.id().id(), listed.entry());
        Matcher variant = LOCALIZED.matcher(listed.name());
        if (variant.matches()) {
            String source = variant.group(1) + variant.group(3);
            header.addLocalized(
                    form.version() == 0
                            ? new ContainerHeader.Link(
                                    CityHash.id(source), listed.id().id(), variant.group(2))
                            : new ContainerHeader.Link(CityHash.id(source), 0, source));
        }
    }

    private @Nullable ChunkId idOfOther(BuildFile item, Map<String, Long> idsByUnit) throws PakfsException {
        if (item.part.isIoStore()) {
            checkGeneration(item);
        }
        if (item.chunkId != null || staysInPak(item)) {
            return item.chunkId;
        }
        BuildFile earlier = builds.size() < 2 ? null : builds.get(1).find(item.path);
        PackageFile file = PackageFile.of(item.path).orElse(null);
        if (earlier != null && earlier.chunkId != null) {
            return earlier.chunkId;
        } else if (file == null) {
            if (item.part.isLoose() && earlier == null && Names.fold(item.path).endsWith(SHADER_LIBRARY)) {
                throw item.refusal(
                        "a shader library's chunk id and shaders cannot be told from its file",
                        "Name the build that it came from with --base, or leave it out");
            }
            return null;
        } else if (file.suffix().endsWith(PackageFile.EXPORTS)) {
            throw LoosePackages.legacy(item);
        }
        Long id = idsByUnit.containsKey(item.unit())
                ? idsByUnit.get(item.unit())
                : PackageNames.of(item.path).map(CityHash::id).orElse(null);
        if (id == null) {
            throw item.refusal(
                    "its package is not beside it, and its path has no Content folder to tell the name",
                    "Pack it with its package, or give its folder with --mount-point");
        }
        return types.idOf(id, file.suffix());
    }

    private void addRedirects() throws PakfsException {
        for (Inventory build : builds) {
            for (int i = build.parts().size() - 1; i >= 0; i--) {
                for (ContainerHeader.Link link : build.parts()
                        .get(i)
                        .header()
                        .map(ContainerHeader::redirects)
                        .orElse(List.of())) {
                    if (header.has(link.target())) {
                        header.addRedirect(link);
                    }
                }
            }
        }
    }
}
