package dev.pakfs.patch.convert;

import dev.pakfs.asset.graph.PackageGraph;
import dev.pakfs.asset.graph.PackageNode;
import dev.pakfs.asset.header.CookedPackage;
import dev.pakfs.asset.media.ExportMedia;
import dev.pakfs.asset.media.MediaFile;
import dev.pakfs.asset.media.PackageMedia;
import dev.pakfs.asset.object.DataFile;
import dev.pakfs.asset.object.ObjectDecoder;
import dev.pakfs.asset.object.edit.PackageEdit;
import dev.pakfs.asset.object.json.JsonInput;
import dev.pakfs.asset.object.locale.Locres;
import dev.pakfs.asset.object.locale.LocresEdit;
import dev.pakfs.iostore.PackageFile;
import dev.pakfs.patch.inventory.BuildFile;
import dev.pakfs.patch.inventory.Inventory;
import dev.pakfs.patch.inventory.JobContext;
import dev.pakfs.patch.inventory.Layers;
import dev.pakfs.vfs.io.Content;
import dev.pakfs.vfs.io.PakfsException;
import dev.pakfs.vfs.io.TaskPool;
import dev.pakfs.vfs.tree.EditDistance;
import dev.pakfs.vfs.tree.Names;
import dev.pakfs.vfs.tree.Tree;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Turns the files of the decoded view that lie among the sources into the files that they stand for: {@code X.uasset.json}
 * becomes the base's package with those values. Generated files that are unchanged, and editors' leftovers, are left out.
 */
public final class DecodedEdits {
    private static final String JSON = ".json";

    /** The name of an original, and the suffix that the decoded view appends to it. */
    private static final Pattern GENERATED = Pattern.compile(
            "(?i)(.+?\\.(?:uasset|umap))((?:\\.[^/]+)?\\.(?:json|png|wav|ogg|ueopus|binka|rada|audio))|(.+(?:\\.locres|\\.locmeta|AssetRegistry\\.bin))(\\.json)");

    /** What a mount keeps in its {@code --writes} folder besides the written files, such as the mark of a deleted one. */
    private static final Pattern MOUNT_MARK = Pattern.compile("(?:^|/)\\.pakfs-\\d+-");

    private static final Pattern DELETION_MARK = Pattern.compile("\\.pakfs-\\d+-deleted(?:-long)?\\.");

    private final Inventory source;
    private final Inventory base;
    private final EditedFiles edited;
    private final ObjectDecoder decoder;
    private final PackageGraph targets;

    private DecodedEdits(Inventory source, Inventory base, EditedFiles edited, EditedFiles.Decoders decoders)
            throws PakfsException {
        this.source = source;
        this.base = base;
        this.edited = edited;
        this.decoder = decoders.of(base.packages());
        boolean bringsPackages = source.files().stream().anyMatch(BuildFile::isPackageHeader);
        this.targets = bringsPackages
                ? new PackageGraph(Layers.stack(base.tree(), source.tree().layers()), warning -> {})
                : base.packages();
    }

    /** Refuses the first edit that cannot be made, and then nothing has been written. */
    public static EditedFiles find(
            Inventory source,
            Predicate<BuildFile> which,
            Inventory base,
            EditedFiles.Decoders decoders,
            JobContext context)
            throws PakfsException {
        var edited = new EditedFiles(decoders);
        List<BuildFile> generated = new ArrayList<>();
        List<String> leftovers = new ArrayList<>();
        for (BuildFile file : source.files()) {
            if (!file.isLoose() || !which.test(file) || base.find(file) != null) {
                continue;
            }
            if (MOUNT_MARK.matcher(file.path()).find()) {
                edited.hide(file);
                warnOfDeletion(file, source, context);
            } else if (EditorLeftovers.isOne(file.path(), path -> source.find(path) != null || isGenerated(path))) {
                leftovers.add(file.path());
                edited.hide(file);
            } else if (isGenerated(file.path())) {
                generated.add(file);
            }
        }
        if (!leftovers.isEmpty()) {
            context.notes()
                    .accept("left out as an editor's backup or swap file: " + leftovers.get(0)
                            + (leftovers.size() > 1 ? ", and " + (leftovers.size() - 1) + " more." : "."));
        }
        if (!generated.isEmpty()) {
            if (base.isSnapshot()) {
                throw PakfsException.usage(
                        generated.get(0).path(),
                        "an edit is read against the original, and a snapshot holds no data",
                        "Name the build itself");
            }
            var edits = new DecodedEdits(source, base, edited, decoders);
            TaskPool.map(generated, context.threads(), edits::apply).stream()
                    .flatMap(List::stream)
                    .forEach(context.notes());
        }
        return edited;
    }

    /** For a run that has no base to read edits against, and so packs such files as they are. It warns of that. */
    public static EditedFiles ignore(
            Inventory source, String remedy, EditedFiles.Decoders decoders, JobContext context) {
        source.files().stream()
                .filter(file -> file.isLoose() && Names.fold(file.path()).endsWith(JSON) && isGenerated(file.path()))
                .findFirst()
                .ifPresent(file -> context.options()
                        .warnings()
                        .accept(file.path() + " is packed as it is, and no game reads it. " + remedy + "."));
        return new EditedFiles(decoders);
    }

    /** An editor that saves by renaming leaves a mark too, but then the new file lies beside it. */
    private static void warnOfDeletion(BuildFile mark, Inventory source, JobContext context) {
        String deleted = DELETION_MARK.matcher(mark.path()).replaceFirst("");
        if (!deleted.equals(mark.path()) && source.tree().find(deleted) == Tree.ABSENT) {
            context.options()
                    .warnings()
                    .accept(deleted + " was deleted in the mount, but a mod made of edits removes nothing.");
        }
    }

    private static boolean isGenerated(String path) {
        return GENERATED.matcher(path).matches();
    }

    /** Returns the notes on one file. */
    private List<String> apply(BuildFile file) throws PakfsException {
        Matcher name = GENERATED.matcher(file.path());
        String originalPath = name.replaceFirst(
                match -> Matcher.quoteReplacement(Objects.requireNonNullElse(match.group(1), match.group(3))));
        String suffix = file.path().substring(originalPath.length());
        BuildFile original = base.find(originalPath);
        if (original == null) {
            List<String> nearest = EditDistance.nearest(originalPath, sameName(originalPath));
            throw PakfsException.usage(
                    shown(file),
                    "it stands for " + originalPath + ", which the base does not have",
                    nearest.isEmpty()
                            ? "An edit cannot add a package or a file: remove it"
                            : "Move it beside " + nearest.get(0));
        }
        edited.hide(file);
        List<String> notes = new ArrayList<>();
        Optional<DataFile> dataFile = DataFile.of(originalPath);
        if (dataFile.equals(Optional.of(DataFile.LOCRES))) {
            Optional<byte[]> locres =
                    LocresEdit.of(bytes(file), shown(file), Locres.read(bytes(original), originalPath), notes::add);
            if (locres.isPresent()) {
                edited.add(onlyEdit(file, original).path(), locres.get(), file);
            }
        } else if (dataFile.isPresent()) {
            refuseIfChanged(file, dataFile.get().json(bytes(original), originalPath));
        } else if (suffix.equalsIgnoreCase(JSON)) {
            var against = new PackageEdit.Base(decoder, packageOf(original), targets, List.of(), notes::add);
            Optional<PackageEdit> edit = PackageEdit.of(bytes(file), shown(file), against);
            if (edit.isPresent()) {
                edited.addPackage(onlyEdit(file, original), edit.get(), file);
            }
        } else {
            refuseIfChanged(file, mediaOf(original, suffix));
        }
        return notes;
    }

    /** Refuses edited JSON beside another version of the very file that it stands for. */
    private BuildFile onlyEdit(BuildFile json, BuildFile original) throws PakfsException {
        List<String> paths = original.isPackageHeader()
                ? List.of(original.path(), original.withSuffix(PackageFile.EXPORTS))
                : List.of(original.path());
        for (String path : paths) {
            BuildFile rival = source.find(path);
            if (rival != null) {
                throw PakfsException.usage(
                        shown(json),
                        "it and " + rival.path() + " would both replace the same file",
                        "Remove one of them");
            }
        }
        return original;
    }

    private void refuseIfChanged(BuildFile file, byte[] generated) throws PakfsException {
        if (!Arrays.equals(bytes(file), generated)) {
            throw new PakfsException(
                    PakfsException.Kind.UNSUPPORTED,
                    shown(file),
                    "it is not what the base gives, and only the JSON of packages and of .locres files can be written back",
                    "Remove it");
        }
    }

    /** The picture or sound that the decoded view shows under this suffix; empty if it shows none. */
    private byte[] mediaOf(BuildFile header, String suffix) throws PakfsException {
        PackageNode node = packageOf(header);
        try (CookedPackage cooked = base.packages().open(node)) {
            for (ExportMedia media : PackageMedia.find(base.packages(), node, cooked)) {
                for (MediaFile file : media.files()) {
                    if (file.suffix().equalsIgnoreCase(suffix)) {
                        return file.generator().bytes();
                    }
                }
            }
        }
        return new byte[0];
    }

    private PackageNode packageOf(BuildFile header) {
        return base.packages().containing(header.node()).orElseThrow();
    }

    /** The base's files that have this name in any folder. */
    private List<String> sameName(String path) {
        String name = Names.fold(path.substring(path.lastIndexOf('/') + 1));
        return base.files().stream()
                .map(BuildFile::path)
                .filter(other -> Names.fold(other).endsWith("/" + name))
                .toList();
    }

    private static byte[] bytes(BuildFile file) throws PakfsException {
        if (Names.fold(file.path()).endsWith(JSON) && file.size() > JsonInput.MAX_BYTES) {
            throw file.refusal(
                    "it has over " + JsonInput.MAX_BYTES + " bytes, which is the limit for edited JSON", "Remove it");
        }
        try (Content content = file.open()) {
            return DataFile.bytesOf(content, file.path());
        }
    }

    /** The file as the user's editor names it. */
    private static String shown(BuildFile file) {
        return file.layer().name().replaceFirst("/$", "") + "/" + file.path();
    }
}
