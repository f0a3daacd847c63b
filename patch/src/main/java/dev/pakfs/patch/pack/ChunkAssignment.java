package dev.pakfs.patch.pack;

import dev.pakfs.asset.header.Localization;
import dev.pakfs.iostore.ChunkTypes;
import dev.pakfs.iostore.CityHash;
import dev.pakfs.iostore.ContainerHeader;
import dev.pakfs.iostore.ContainerHeaderWriter;
import dev.pakfs.iostore.PackageFile;
import dev.pakfs.iostore.PackageNames;
import dev.pakfs.iostore.StoreEntry;
import dev.pakfs.patch.convert.TargetLayout;
import dev.pakfs.patch.inventory.BuildFile;
import dev.pakfs.patch.inventory.Inventory;
import dev.pakfs.vfs.io.PakfsException;
import dev.pakfs.vfs.io.TaskPool;
import dev.pakfs.vfs.tree.ChunkId;
import dev.pakfs.vfs.tree.Names;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Decides which files become chunks, under which ids, and what the container header says of them. */
final class ChunkAssignment {
    private static final String SHADER_LIBRARY = ".ushaderbytecode";

    private static final Set<String> PACKAGE_SUFFIXES = Set.of(".uasset", ".umap", ".o.uasset", ".o.umap");

    private final @Nullable Inventory base;
    private final ContainerHeader.Form form;
    private final ChunkTypes types;
    private final ContainerHeaderWriter header;
    private final LoosePackages loose;
    private final Map<BuildFile, ChunkId> packageIds = new HashMap<>();

    ChunkAssignment(PackInput input, ContainerHeader.Form form, int threads) throws PakfsException {
        this.base = input.base();
        this.form = form;
        this.types = form.types();
        this.header = new ContainerHeaderWriter(form);
        this.loose = new LoosePackages(input.builds(), form);
        List<BuildFile> packages =
                input.files().stream().filter(this::isPackage).toList();
        Iterator<LoosePackages.HeaderRow> rows =
                TaskPool.map(packages, threads, this::headerRow).iterator();
        packages.forEach(file -> add(file, rows.next()));
        for (Inventory build : input.builds()) {
            build.headers().redirects().stream()
                    .filter(link -> header.has(link.target()))
                    .forEach(header::addRedirect);
        }
    }

    ContainerHeaderWriter header() {
        return header;
    }

    /** The chunk id of one of the input's files, or null if the file goes into the pak. */
    @Nullable
    ChunkId idOf(BuildFile file) throws PakfsException {
        if (packageIds.containsKey(file)) {
            return packageIds.get(file);
        }
        checkChunkTypes(file);
        if (file.chunkId() != null || file.staysInPak()) {
            return file.chunkId();
        }
        BuildFile earlier = base == null ? null : base.find(file);
        PackageFile part = PackageFile.of(file.path()).orElse(null);
        if (earlier != null && earlier.chunkId() != null) {
            return earlier.chunkId();
        } else if (part != null) {
            return types.idOf(packageIdOfBulkData(file, part), part.suffix());
        } else if (file.isLoose() && earlier == null && Names.fold(file.path()).endsWith(SHADER_LIBRARY)) {
            throw file.refusal(
                    "a shader library's chunk id and shaders cannot be told from its file",
                    "Name the build that it came from with --base, or leave it out");
        }
        return null;
    }

    private long packageIdOfBulkData(BuildFile file, PackageFile part) throws PakfsException {
        if (part.suffix().endsWith(PackageFile.EXPORTS)) {
            throw LoosePackages.legacyRefusal(file);
        }
        return part.headerPaths().stream()
                .map(path -> packageIds.get(file.inventory().find(path)))
                .filter(Objects::nonNull)
                .map(ChunkId::id)
                .findFirst()
                .or(() -> PackageNames.of(file.path()).map(CityHash::id))
                .orElseThrow(() -> file.refusal(
                        "its package is not beside it, and its path has no Content folder to tell the name",
                        "Pack it with its package, or give its folder with --mount-point"));
    }

    private boolean isPackage(BuildFile file) {
        ChunkId id = file.chunkId();
        if (id != null && (!file.isLoose() || file.isNameless())) {
            return types.isPackage(id) || types.isOptionalSegment(id);
        }
        return !file.staysInPak()
                && PackageFile.of(file.path())
                        .filter(part -> PACKAGE_SUFFIXES.contains(part.suffix()))
                        .isPresent();
    }

    private LoosePackages.HeaderRow headerRow(BuildFile file) throws PakfsException {
        checkChunkTypes(file);
        if (file.entry().isChunk() && hasSameRows(file)) {
            ChunkId id = file.entry().chunkId();
            Optional<StoreEntry> own =
                    file.inventory().headers().entry(file.layer(), id.id(), types.isOptionalSegment(id));
            StoreEntry entry = (own.isPresent() ? own : loose.knownEntry(id)).orElse(null);
            if (entry != null) {
                String name = Names.fold(file.path()).contains("/l10n/")
                        ? PackageNames.of(file.path()).orElse("")
                        : "";
                return new LoosePackages.HeaderRow(id, name, entry.sized(file.size()));
            }
        }
        return loose.headerRow(file);
    }

    /** Whether a chunk's container has a header of the same engines as the one that is written, and so the same fields. */
    private boolean hasSameRows(BuildFile file) throws PakfsException {
        return file.inventory().headers().of(file.layer()).stream()
                .allMatch(own -> own.version() == form.version()
                        || TargetLayout.familyOf(own.version()).equals(TargetLayout.familyOf(form.version())));
    }

    /** UE4 and UE5 number the types of chunks differently, so a chunk of one means something else to the other. */
    private void checkChunkTypes(BuildFile file) throws PakfsException {
        ContainerHeader own = file.inventory().headers().of(file.layer()).orElse(null);
        if (own != null && (own.version() == 0) != (form.version() == 0)) {
            throw TargetLayout.misfit(
                    file, TargetLayout.familyOf(own.version()), TargetLayout.familyOf(form.version()));
        }
    }

    private void add(BuildFile file, LoosePackages.HeaderRow row) {
        packageIds.put(file, row.id());
        if (types.isOptionalSegment(row.id())) {
            header.addOptionalSegment(row.id().id(), row.entry());
            return;
        }
        header.add(row.id().id(), row.entry());
        Optional<String> culture = Localization.cultureOf(row.name());
        if (culture.isPresent()) {
            String source = Localization.sourceOf(row.name());
            header.addLocalized(
                    form.version() == 0
                            ? new ContainerHeader.Link(
                                    CityHash.id(source), row.id().id(), culture.get())
                            : new ContainerHeader.Link(CityHash.id(source), 0, source));
        }
    }
}
