package dev.pakfs.asset.graph;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.carrotsearch.hppc.LongObjectHashMap;
import dev.pakfs.asset.header.CookedPackage;
import dev.pakfs.asset.header.EngineVersion;
import dev.pakfs.asset.header.PackageHeader;
import dev.pakfs.asset.header.ScriptObjects;
import dev.pakfs.asset.header.ZenHeader;
import dev.pakfs.iostore.ChunkTypes;
import dev.pakfs.iostore.CityHash;
import dev.pakfs.iostore.IoStore;
import dev.pakfs.iostore.PackageFile;
import dev.pakfs.vfs.io.PakfsException;
import dev.pakfs.vfs.tree.Claim;
import dev.pakfs.vfs.tree.Container;
import dev.pakfs.vfs.tree.Entry;
import dev.pakfs.vfs.tree.Layer;
import dev.pakfs.vfs.tree.Tree;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The packages of a tree and their hard imports. For IoStore the edges come from the container headers, with no package
 * opened; for paks and loose files, from each package when it is first asked about. Threads may share it.
 */
public final class PackageGraph {
    private final Tree tree;
    private final Consumer<String> warnings;
    private final PackageStore store;
    private final ContentRoots roots;
    private final LongObjectHashMap<PackageNode> nodes = new LongObjectHashMap<>();
    private final List<PackageNode> outsideIoStore = new ArrayList<>();
    private final Set<PackageNode> unparsed = ConcurrentHashMap.newKeySet();
    private final LinkTargets linkTargets = new LinkTargets(this);

    /** {@code warnings} hears once of each package that cannot be parsed, from any thread. */
    public PackageGraph(Tree tree, Consumer<String> warnings) {
        this.tree = tree;
        this.warnings = warnings;
        this.store = new PackageStore(tree, warnings);
        this.roots = new ContentRoots(tree);
        for (int file = Tree.ROOT; file < tree.nodeLimit(); file++) {
            if (!tree.isFolder(file) && !(tree.isFile(file) && tree.entry(file).isChunk())) {
                addFile(file);
            }
        }
    }

    public Tree tree() {
        return tree;
    }

    /** The package that a request for this name loads. It need not be in the build. */
    public PackageNode named(String name) {
        return withId(CityHash.id(name));
    }

    /** As {@link #named}, for a name that the build itself holds. A missing package is then shown by it. */
    public PackageNode referredTo(String name) {
        return withId(recordName(name).id());
    }

    public synchronized PackageNode withId(long id) {
        return node(store.redirected(id));
    }

    /** The package that a file is part of. */
    public Optional<PackageNode> containing(int file) {
        Optional<PackageFile> part = PackageFile.of(tree.path(file));
        if (part.isEmpty()) {
            return Optional.empty();
        }
        Entry entry = tree.isFile(file) ? tree.entry(file) : null;
        return Optional.of(
                entry != null && entry.isChunk() ? node(entry.chunkId().id()) : recordName(nameOf(file, part.get())));
    }

    /** Every package that is in the build. */
    public List<PackageNode> all() {
        Set<PackageNode> all = new LinkedHashSet<>();
        for (Layer layer : tree.layers()) {
            if (layer.container() instanceof IoStore container) {
                for (int entry = 0; entry < container.names().size(); entry++) {
                    if (container.isPackage(entry)) {
                        all.add(node(container.chunkId(entry).id()));
                    }
                }
            }
        }
        outsideIoStore.stream().filter(node -> tree.isFile(node.file)).forEach(all::add);
        return List.copyOf(all);
    }

    /** Who claims the package's header, the winner first. Loose files come before IoStore, and that before paks. */
    public List<Claim> claims(PackageNode node) {
        int file = headerFile(node);
        return file == Tree.ABSENT ? chunkClaims(node) : tree.claims(file);
    }

    /** The winning header, if the package is in the build. */
    public Optional<Entry> entry(PackageNode node) {
        if (isLoose(node)) {
            return Optional.of(tree.entry(node.file));
        }
        List<Claim> chunks = chunkClaims(node);
        if (!chunks.isEmpty()) {
            return Optional.of(chunks.get(0).entry());
        }
        return hasFile(node) ? Optional.of(tree.entry(node.file)) : Optional.empty();
    }

    public boolean isPresent(PackageNode node) {
        return entry(node).isPresent();
    }

    /** The header's node in the tree, or {@link Tree#ABSENT}. */
    public int headerFile(PackageNode node) {
        for (Claim claim : isLoose(node) ? List.<Claim>of() : chunkClaims(node)) {
            if (claim.entry().hasPath()) {
                return tree.find(claim.entry().path());
            }
        }
        return node.file;
    }

    /** The package's files in the tree: the header, then exports and bulk data. */
    public List<Integer> files(PackageNode node) {
        int header = headerFile(node);
        Optional<PackageFile> name = header == Tree.ABSENT || !tree.isFile(header)
                ? Optional.empty()
                : PackageFile.of(new String(tree.name(header), UTF_8));
        List<Integer> files = new ArrayList<>();
        if (name.isPresent()) {
            files.add(header);
            PackageFile.COMPANIONS.forEach(
                    suffix -> addSibling(header, name.get().stem() + suffix, files));
            for (int number = 1, before = -1; files.size() > before; number++) {
                before = files.size();
                String numbered =
                        name.get().stem() + "." + String.valueOf(1000 + number).substring(1);
                addSibling(header, numbered + ".ubulk", files);
                addSibling(header, numbered + ".uptnl", files);
            }
        }
        return files;
    }

    /** The decoded size of all the package's files; 0 if it is missing. */
    public long size(PackageNode node) {
        List<Integer> files = files(node);
        return files.isEmpty()
                ? entry(node).map(Entry::size).orElse(0L)
                : files.stream().mapToLong(file -> tree.entry(file).size()).sum();
    }

    /** The package's name or, if nothing in the build knows that, its id in hex. */
    public String name(PackageNode node) {
        int file = node.name == null ? headerFile(node) : Tree.ABSENT;
        if (file != Tree.ABSENT) {
            PackageFile.of(tree.path(file))
                    .flatMap(part -> roots.nameOf(file, part))
                    .ifPresent(this::recordName);
        }
        // A header holds the package's own name and those of its imports, and parsing it records them.
        for (PackageNode source : Arrays.asList(node, node.importer)) {
            if (node.name == null && source != null) {
                header(source);
            }
        }
        String name = node.name;
        return name == null ? node.hex() : name;
    }

    /** The imported packages, in the stored order and with redirects applied. */
    public List<PackageNode> imports(PackageNode node) {
        List<PackageNode> imports = node.imports;
        if (imports == null) {
            PackageStore.Row row = storeRow(node);
            imports = link(node, row != null ? row.header().imports(row.index()) : importsInFile(node));
            node.imports = imports;
        }
        return imports;
    }

    /** The ids that the highest container header lists as a package's imports, with no redirects applied. */
    public Optional<long[]> listedImports(long id) {
        return Optional.ofNullable(store.row(id)).map(row -> row.header().imports(row.index()));
    }

    /** The packages that this one names without importing. Empty unless its container header records them, as few do. */
    public Optional<List<PackageNode>> recordedSoftReferences(PackageNode node) {
        return Optional.ofNullable(storeRow(node))
                .filter(row -> row.header().hasSoftReferences())
                .map(row -> link(node, row.header().softReferences(row.index())));
    }

    /** Parses the header anew at each call. Empty if the package is missing or cannot be parsed, which is warned of. */
    public Optional<PackageHeader> header(PackageNode node) {
        try {
            return unparsed.contains(node) || !isPresent(node) ? Optional.empty() : Optional.of(parse(node));
        } catch (PakfsException e) {
            if (unparsed.add(node)) {
                warnings.accept(e.getMessage());
            }
            return Optional.empty();
        }
    }

    /** How many packages have turned out not to parse. */
    public int unparsedCount() {
        return unparsed.size();
    }

    /** Opens a package that is present, with its {@code .uexp} if it has one. The caller closes it. */
    public CookedPackage open(PackageNode node) throws PakfsException {
        Entry entry = entry(node).orElseThrow();
        Optional<Entry> uexp = (entry.isChunk() ? List.<Integer>of() : files(node))
                .stream()
                        .map(tree::entry)
                        .filter(file -> PackageFile.of(file.path())
                                .orElseThrow()
                                .suffix()
                                .equals(PackageFile.EXPORTS))
                        .findFirst();
        CookedPackage opened = PackageEntries.open(entry, uexp.orElse(null));
        recordNames(opened.header());
        return opened;
    }

    /** The game's native objects; none if the build has no global container. They are read once. */
    public ScriptObjects scriptObjects() throws PakfsException {
        return linkTargets.scriptObjects();
    }

    /** The releases that may have cooked a package, by its header and its container's. Oldest first. */
    public List<EngineVersion> possibleEngines(PackageNode node, PackageHeader header) {
        PackageStore.Row row = header instanceof ZenHeader ? store.row(node.id()) : null;
        List<EngineVersion> byHeader = header.possibleEngines();
        List<EngineVersion> listed = byHeader.stream()
                .filter(engine -> row != null
                        && engine.containerHeaderVersion() == row.header().version())
                .toList();
        return listed.isEmpty() ? byHeader : listed;
    }

    /** Parses the header of a package that is present. */
    PackageHeader parse(PackageNode node) throws PakfsException {
        PackageHeader header = PackageEntries.parse(entry(node).orElseThrow());
        recordNames(header);
        return header;
    }

    LinkTargets linkTargets() {
        return linkTargets;
    }

    PackageStore store() {
        return store;
    }

    ContentRoots roots() {
        return roots;
    }

    /** The container header's entry that lists a package's imports; null if they are to be read from its own file. */
    private PackageStore.@Nullable Row storeRow(PackageNode node) {
        boolean ownImports = node.file != Tree.ABSENT
                && entry(node).filter(entry -> !entry.isChunk()).isPresent()
                && (store.row(node.id()) == null
                        || header(node).map(PackageHeader::importedPackages).isPresent());
        return ownImports ? null : store.row(node.id());
    }

    private long[] importsInFile(PackageNode node) {
        return header(node).map(PackageHeader::importedPackages).orElse(List.of()).stream()
                .mapToLong(PackageHeader.ImportedPackage::id)
                .toArray();
    }

    private synchronized List<PackageNode> link(PackageNode importer, long[] ids) {
        PackageNode[] targets = new PackageNode[ids.length];
        for (int i = 0; i < ids.length; i++) {
            targets[i] = nodes.get(store.redirected(ids[i]));
            if (targets[i] == null) {
                targets[i] = withId(ids[i]);
                targets[i].importer = importer;
            }
        }
        return Arrays.asList(targets);
    }

    private synchronized PackageNode node(long id) {
        PackageNode node = nodes.get(id);
        if (node == null) {
            node = new PackageNode(id, nodes.size());
            nodes.put(id, node);
        }
        return node;
    }

    private void recordNames(PackageHeader header) {
        recordName(header.name());
        List<PackageHeader.ImportedPackage> imported = header.importedPackages();
        if (imported != null) {
            imported.forEach(other -> recordName(other.name()));
        }
    }

    private PackageNode recordName(String name) {
        PackageNode node = node(CityHash.id(name));
        if (node.name == null) {
            node.name = name;
        }
        return node;
    }

    private void addFile(int file) {
        PackageFile.of(tree.path(file)).filter(PackageFile::isHeader).ifPresent(part -> {
            PackageNode node = recordName(nameOf(file, part));
            if (node.file == Tree.ABSENT) {
                outsideIoStore.add(node);
            }
            // Nodes are numbered from the lowest layer up.
            node.file = node.file == Tree.ABSENT || tree.isFile(file) ? file : node.file;
        });
    }

    /** The name of a file's package. Outside every Content folder it comes from the header or, failing that, is the path. */
    private String nameOf(int file, PackageFile part) {
        return roots.nameOf(file, part).orElseGet(() -> {
            for (String path : part.headerPaths()) {
                int header = tree.find(path);
                try {
                    String name = header != Tree.ABSENT && tree.isFile(header)
                            ? PackageEntries.parse(tree.entry(header)).name()
                            : "";
                    if (!name.isEmpty()) {
                        return name;
                    }
                } catch (PakfsException e) {
                    // The warning comes when the package's imports are read.
                }
            }
            return "/" + part.stem();
        });
    }

    private boolean hasFile(PackageNode node) {
        return node.file != Tree.ABSENT && tree.isFile(node.file);
    }

    private boolean isLoose(PackageNode node) {
        return hasFile(node) && tree.entry(node.file).layer().container().addressing() == Container.Addressing.LOOSE;
    }

    private List<Claim> chunkClaims(PackageNode node) {
        List<Claim> claims = List.of();
        for (ChunkTypes types : store.types()) {
            claims = claims.isEmpty() ? tree.claims(types.packageChunk(node.id())) : claims;
        }
        return claims;
    }

    private void addSibling(int header, String name, List<Integer> files) {
        byte[] bytes = name.getBytes(UTF_8);
        int sibling = tree.lookup(tree.parent(header), bytes, 0, bytes.length);
        if (sibling != Tree.ABSENT && tree.isFile(sibling)) {
            files.add(sibling);
        }
    }
}
