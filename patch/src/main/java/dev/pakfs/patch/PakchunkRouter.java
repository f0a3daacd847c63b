package dev.pakfs.patch;

import dev.pakfs.iostore.PackageFile;
import dev.pakfs.patch.diff.Change;
import dev.pakfs.patch.diff.Comparison;
import dev.pakfs.patch.inventory.BuildFile;
import dev.pakfs.patch.inventory.ContainerFormat;
import dev.pakfs.patch.inventory.Inventory;
import dev.pakfs.patch.inventory.JobContext;
import dev.pakfs.patch.inventory.Layers;
import dev.pakfs.vfs.io.PakfsException;
import dev.pakfs.vfs.tree.ContainerFiles;
import dev.pakfs.vfs.tree.Entry;
import dev.pakfs.vfs.tree.KeyGuid;
import dev.pakfs.vfs.tree.Layer;
import dev.pakfs.vfs.tree.Names;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Decides into which container of a patch a file or a delete record goes. Each container of the old build gets a patch
 * with its own name, formats and key, and content that was encrypted stays under the key that it had.
 */
final class PakchunkRouter {
    private final Inventory before;
    private final Inventory after;
    private final JobContext context;
    private final boolean keepsOldKeys;
    private final ContainerFormat buildFormat;
    // The old build's containers that get patches of their own, by their folded base name. Mods do not.
    private final Map<String, Layer> pakchunks = new LinkedHashMap<>();
    private final IdentityHashMap<Layer, String> baseNames = new IdentityHashMap<>();
    private final Map<String, Target> targets = new HashMap<>();
    private final Set<String> notes = new LinkedHashSet<>();
    private final boolean sharesContainerNames;

    /** A container of the patch, by the name that precedes its {@code _N_P}. */
    record Target(String baseName, ContainerFormat format) {}

    PakchunkRouter(Comparison comparison, ContainerFormat buildFormat, boolean keepsOldKeys) {
        this.before = comparison.before();
        this.after = comparison.after();
        this.context = comparison.context();
        this.keepsOldKeys = keepsOldKeys;
        this.buildFormat = buildFormat;
        Layers.mainFirst(before.tree().layers()).stream()
                .filter(layer -> !Layers.isPatch(layer) || number(layer).isPresent())
                .sorted(Comparator.comparing(layer -> number(layer).orElse(0) != 0))
                .forEach(layer -> pakchunks.putIfAbsent(Names.fold(baseName(layer)), layer));
        this.sharesContainerNames =
                Layers.mainFirst(after.tree().layers()).stream().anyMatch(layer -> pakchunkOf(layer) != null);
    }

    /** Follows the new build's container, else the old build's, and else the main one. */
    Target forFile(Change change) throws PakfsException {
        Layer inNew = withPackage(change.file(), after)
                .flatMap(PakchunkRouter::containersOf)
                .findFirst()
                .orElse(null);
        List<Layer> inOld = (change.kind() == Change.Kind.ADDED
                        ? withPackage(change.file(), before)
                        : Stream.of(change.oldFile()))
                .flatMap(PakchunkRouter::containersOf)
                .toList();
        Target target;
        if (inNew != null && pakchunkOf(inNew) == null && isNewPakchunk(inNew)) {
            target = new Target(
                    baseName(inNew), after.formatOf(inNew).orElse(buildFormat).withIoStoreOf(buildFormat));
        } else {
            Layer pakchunk = Stream.concat(Stream.ofNullable(inNew), inOld.stream())
                    .map(this::pakchunkOf)
                    .filter(Objects::nonNull)
                    .findFirst()
                    .orElse(null);
            target = pakchunk == null ? main() : targetFor(pakchunk);
        }
        if (inNew == null && inOld.isEmpty() && pakchunks.size() > 1) {
            notes.add("new loose files go into " + target.baseName
                    + ", as nothing tells their pakchunk. Pack them first if they belong in another.");
        }
        if (inNew != null) {
            return keepsOldKeys ? target : underKeyOf(target, after, inNew);
        }
        return inOld.isEmpty() ? target : underKeyOf(target, before, inOld.get(0));
    }

    /** From UE 5.5 on a delete record acts only within its own pakchunk, so each that holds the file gets one. */
    List<Target> forDeletion(BuildFile old) throws PakfsException {
        List<Target> found = new ArrayList<>();
        for (Layer holder : containersOf(old).toList()) {
            Layer pakchunk = pakchunkOf(holder);
            Target target = pakchunk != null ? targetFor(pakchunk) : main();
            // To the engine, all paks with no number in their names are one pakchunk.
            boolean misses =
                    pakchunk == null && ContainerFiles.pakchunk(target.baseName).isPresent();
            found.add(misses ? targetFor(holder) : underKeyOf(target, before, holder));
        }
        return found.isEmpty() ? List.of(main()) : found;
    }

    /** What the user should know of the choices so far. */
    Set<String> notes() {
        return notes;
    }

    /** The file in a build, and then the header of its package, which stands in where the file has no container. */
    private static Stream<BuildFile> withPackage(BuildFile file, Inventory build) {
        Stream<BuildFile> headers = Stream.of(PackageFile.ASSET, PackageFile.MAP)
                .flatMap(suffix -> PackageFile.of(file.path()).map(part -> build.find(part.stem() + suffix)).stream());
        return Stream.concat(Stream.ofNullable(file.inventory().equals(build) ? file : null), headers);
    }

    /** The containers that hold a version of the file, the highest first. */
    private static Stream<Layer> containersOf(BuildFile file) {
        return Stream.concat(Stream.of(file.entry()), file.overridden())
                .map(Entry::layer)
                .filter(layer -> !Layers.isLoose(layer));
    }

    /** Tells a container that the new build adds from a mod, and from the old container under another name. */
    private boolean isNewPakchunk(Layer layer) {
        return number(layer).isPresent() || (sharesContainerNames && !Layers.isPatch(layer));
    }

    private @Nullable Layer pakchunkOf(Layer layer) {
        return pakchunks.get(Names.fold(baseName(layer)));
    }

    /** Pakchunk 0, or else the largest container. */
    private Target main() throws PakfsException {
        if (!pakchunks.isEmpty()) {
            return targetFor(pakchunks.values().iterator().next());
        }
        List<Layer> layers = before.tree().layers();
        return new Target(
                Stream.concat(Layers.mainFirst(layers).stream(), layers.stream())
                        .findFirst()
                        .map(this::baseName)
                        .orElse("Patch"),
                buildFormat);
    }

    private Target targetFor(Layer old) throws PakfsException {
        Target target = targets.get(old.name());
        if (target == null) {
            Optional<ContainerFormat> recorded = before.formatOf(old);
            ContainerFormat format = recorded.isPresent() ? recorded.get() : unrecordedFormat(old);
            target = new Target(baseName(old), format.withIoStoreOf(buildFormat));
            targets.put(old.name(), target);
        }
        return target;
    }

    /** A snapshot of version 1 knows only the main container's key. The new build's container may tell this one's. */
    private ContainerFormat unrecordedFormat(Layer old) throws PakfsException {
        for (Layer layer : Layers.mainFirst(after.tree().layers())) {
            ContainerFormat format = after.formatOf(layer).orElse(null);
            if (format != null && Names.fold(baseName(layer)).equals(Names.fold(baseName(old)))) {
                return format;
            }
        }
        int keysOfMain = buildFormat.key() == null ? 0 : 1;
        if (!keepsOldKeys && context.options().keys().toTry(KeyGuid.DEFAULT).size() > keysOfMain) {
            throw new PakfsException(
                    PakfsException.Kind.KEY,
                    before.name(),
                    "a snapshot of version 1 does not record which of the keys " + baseName(old) + " has",
                    "Take a new snapshot, or pass --old-keys to use the main container's");
        }
        notes.add(
                before.name() + " does not record the key of " + baseName(old)
                        + ", so its patch is encrypted as the main container is. If it has a key of its own, take a new snapshot.");
        return buildFormat;
    }

    /** Keeps encrypted content under its key, in a container of its own if the target has another name and key. */
    private Target underKeyOf(Target target, Inventory build, Layer origin) throws PakfsException {
        ContainerFormat source = build.formatOf(origin).orElse(null);
        if (source == null || source.key() == null) {
            return target;
        } else if (source.hasKeyOf(target.format)) {
            return new Target(target.baseName, target.format.encryptedLike(source));
        } else if (build.equals(after)) {
            notes.add(baseName(origin)
                    + " has a key in the new build that it lacks in the old one, and its patch has the new key, "
                    + source.key().guid() + ". The game must know that key; --old-keys keeps the old build's.");
        }
        return new Target(baseName(origin), target.format.encryptedLike(source));
    }

    private String baseName(Layer layer) {
        return baseNames.computeIfAbsent(layer, unused -> {
            String name = Layers.baseName(Layers.stem(layer));
            // A snapshot may come from anywhere, and a loose folder may be called "..".
            return name.matches("[^.\\p{Cc}<>:\"|?*][^\\p{Cc}<>:\"|?*]{0,199}") ? name : "Patch";
        });
    }

    private static OptionalInt number(Layer layer) {
        return ContainerFiles.pakchunk(layer.name());
    }
}
