package dev.pakfs.game.query;

import dev.pakfs.asset.graph.PackageGraph;
import dev.pakfs.asset.graph.PackageNode;
import dev.pakfs.asset.reference.BuildRegistry;
import dev.pakfs.game.text.Glob;
import dev.pakfs.iostore.PackageFile;
import dev.pakfs.vfs.io.PakfsException;
import dev.pakfs.vfs.tree.Names;
import dev.pakfs.vfs.tree.Tree;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The packages that the game loads by itself, from which all else is reached. */
public final class Roots {
    private static final String MAPS = "/Script/EngineSettings.GameMapsSettings";
    private static final String PACKAGING = "/Script/UnrealEd.ProjectPackagingSettings";
    private static final String ASSET_MANAGER = "/Script/Engine.AssetManagerSettings";
    private static final Pattern PATH = Pattern.compile("/[^/\"'(),.:?]+(?:/[^/\"'(),.:?]+)*");
    private static final Pattern QUOTED = Pattern.compile("\"([^\"]*)\"");
    private static final Pattern GLOB_CHARACTER = Pattern.compile("[*?\\[{]");

    private final PackageGraph graph;
    private final Map<PackageNode, Reason> reasons = new LinkedHashMap<>();

    /** Why a package is a root. */
    public enum Reason {
        GIVEN("given", "named with --root"),
        LOGGED("logged", "in the log"),
        DEFAULT_MAP("defaultMap", "among the default maps and game classes"),
        ALWAYS_COOKED("alwaysCooked", "among the maps and folders that are always cooked"),
        PRIMARY_ASSET("primaryAsset", "among the primary assets");

        private final String key;
        private final String phrase;

        Reason(String key, String phrase) {
            this.key = key;
            this.phrase = phrase;
        }

        /** Its name in JSON. */
        public String key() {
            return key;
        }

        /** What follows a count in a sentence. */
        public String phrase() {
            return phrase;
        }
    }

    public Roots(PackageGraph graph) {
        this.graph = graph;
    }

    /** The roots in the order in which they were added, each with its first reason. */
    public Map<PackageNode, Reason> reasons() {
        return Collections.unmodifiableMap(reasons);
    }

    public List<PackageNode> packages() {
        return List.copyOf(reasons.keySet());
    }

    public void add(List<PackageNode> packages, Reason reason) {
        packages.forEach(node -> reasons.putIfAbsent(node, reason));
    }

    /** Adds what the user typed: a package, a folder or a glob, by package names or by paths. It must match something. */
    public void addGiven(String root) throws PakfsException {
        PackageNode exact = Lookup.knownPackage(graph, root);
        // A map may have a folder of its own name beside it, which a last slash asks for.
        if (graph.isPresent(exact) && !root.endsWith("/") && !root.endsWith("\\")) {
            add(List.of(exact), Reason.GIVEN);
            return;
        }
        boolean isGlob = GLOB_CHARACTER.matcher(root).find();
        var glob = new Glob(isGlob ? root : "/" + root);
        List<PackageNode> matches = matching(node -> {
            int header = graph.headerFile(node);
            if (node.equals(exact) && !isGlob) {
                return false;
            }
            return glob.matches(graph.name(node).substring(1))
                    || (header != Tree.ABSENT && glob.matches(graph.tree().path(header)));
        });
        if (matches.isEmpty() && isGlob) {
            throw new PakfsException(
                    PakfsException.Kind.NOT_FOUND,
                    root,
                    "it matches no package of this build",
                    "List the paths with pakfs ls");
        }
        add(matches.isEmpty() ? List.of(Lookup.presentPackage(graph, root)) : matches, Reason.GIVEN);
    }

    /** Adds the packages that the cooker starts from, by the build's own settings and asset registry. */
    public void addCookerDefaults(BuildRegistry registry, Consumer<String> warnings) {
        var config = new GameConfig(graph.tree(), warnings);
        for (String key : List.of(
                "GameDefaultMap",
                "ServerDefaultMap",
                "TransitionMap",
                "GlobalDefaultGameMode",
                "GlobalDefaultServerGameMode",
                "GameInstanceClass")) {
            config.get(MAPS, key).forEach(value -> addPackages(value, Reason.DEFAULT_MAP));
        }
        config.get(PACKAGING, "MapsToCook").forEach(value -> addPackages(value, Reason.ALWAYS_COOKED));
        config.get("AlwaysCookMaps", "Map").forEach(value -> addPackages(value, Reason.ALWAYS_COOKED));
        for (String value : config.get(PACKAGING, "DirectoriesToAlwaysCook")) {
            add(inFolders(value), Reason.ALWAYS_COOKED);
        }
        registry.primaryAssets().values().stream()
                .flatMap(List::stream)
                .forEach(name -> addPresent(name, Reason.PRIMARY_ASSET));
        config.get(ASSET_MANAGER, "PrimaryAssetTypesToScan").forEach(value -> addPrimaryAssets(value, registry));
    }

    /** The registry knows which assets in a type's folders are of that type. Without it, all of them count. */
    private void addPrimaryAssets(String type, BuildRegistry registry) {
        if (Names.fold(type).contains("biseditoronly=true") || Names.fold(type).contains("cookrule=nevercook")) {
            return;
        }
        addPackages(field(type, "SpecificAssets=(\\([^)]*\\))"), Reason.PRIMARY_ASSET);
        String name = Names.fold(field(type, "PrimaryAssetType=\"?([^\",]*)"));
        if (!registry.primaryAssets().containsKey(name)) {
            List<PackageNode> scanned = inFolders(field(type, "Directories=\\((\\(.*?\\))\\)"));
            add(name.equals("map") ? scanned.stream().filter(this::isMap).toList() : scanned, Reason.PRIMARY_ASSET);
        }
    }

    private static String field(String struct, String pattern) {
        Matcher found = Pattern.compile(pattern, Pattern.CASE_INSENSITIVE).matcher(struct);
        return found.find() ? found.group(1) : "";
    }

    /** A value holds paths of packages or objects, or the short name of a map. */
    private void addPackages(String value, Reason reason) {
        PATH.matcher(value).results().forEach(path -> addPresent(path.group().strip(), reason));
        String shortName = Names.fold("/"
                + QUOTED.matcher(value)
                        .results()
                        .map(quoted -> quoted.group(1))
                        .findFirst()
                        .orElse(value));
        if (!value.isEmpty() && !value.contains("/")) {
            add(matching(node -> Names.fold(graph.name(node)).endsWith(shortName) && isMap(node)), reason);
        }
    }

    private void addPresent(String name, Reason reason) {
        if (graph.isPresent(graph.named(name))) {
            add(List.of(graph.named(name)), reason);
        }
    }

    /** The packages below the quoted folders of a value. A folder with no root is in the game's Content. */
    private List<PackageNode> inFolders(String value) {
        List<String> folders = QUOTED.matcher(value)
                .results()
                .map(quoted -> quoted.group(1))
                .filter(folder -> !folder.isBlank())
                .map(folder -> Names.fold((folder.startsWith("/") ? "/" : "/Game/") + Names.normalize(folder) + "/"))
                .toList();
        return folders.isEmpty()
                ? List.of()
                : matching(node -> folders.stream().anyMatch(Names.fold(graph.name(node))::startsWith));
    }

    private boolean isMap(PackageNode node) {
        int header = graph.headerFile(node);
        return header != Tree.ABSENT && Names.fold(graph.tree().path(header)).endsWith(PackageFile.MAP);
    }

    private List<PackageNode> matching(Predicate<PackageNode> test) {
        return graph.all().stream()
                .filter(test)
                .sorted(Comparator.comparing(graph::name))
                .toList();
    }
}
