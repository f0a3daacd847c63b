package dev.pakfs.patch.inventory;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.pakfs.game.source.Build;
import dev.pakfs.game.source.SourceFile;
import dev.pakfs.game.source.SourceGuard;
import dev.pakfs.game.source.SourceSet;
import dev.pakfs.game.source.StagedOverlay;
import dev.pakfs.game.source.StagedPatch;
import dev.pakfs.vfs.io.Content;
import dev.pakfs.vfs.io.Folder;
import dev.pakfs.vfs.io.PakfsException;
import dev.pakfs.vfs.tree.Container;
import dev.pakfs.vfs.tree.ContainerFiles;
import dev.pakfs.vfs.tree.Entry;
import dev.pakfs.vfs.tree.EntryNames;
import dev.pakfs.vfs.tree.Layer;
import dev.pakfs.vfs.tree.LooseFiles;
import dev.pakfs.vfs.tree.Names;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** The files of a staged build that lie outside its containers, such as executables and movies, as one container. */
public final class StagedFiles implements LooseFiles {
    static final String LAYER = "staged files";

    private static final Pattern IN_PAKS = Pattern.compile("(?i)(.*/)?content/paks/.*");
    // What an earlier patch left there when it was written into the Paks folder.
    private static final Pattern PATCH_OUTPUT = Pattern.compile(
            "(?i)(.*/)?content/paks/(.*/)?(%s/.*|%s)".formatted(StagedPatch.FOLDER, Pattern.quote(StagedPatch.FILE)));

    private final EntryNames names;
    private final List<SourceFile> files = new ArrayList<>();

    /** What a staged file is, besides its bytes. The bytes of a link are its target. */
    public enum FileType {
        PLAIN,
        EXECUTABLE,
        LINK;

        public static FileType of(Entry entry) {
            Container container = entry.layer().container();
            if (container instanceof SnapshotContainer snapshot) {
                return snapshot.row(entry.index()).type();
            } else if (container instanceof StagedFiles staged
                    && staged.member(entry.index()).kind() == Folder.Kind.LINK) {
                return LINK;
            }
            return entry.isExecutable() ? EXECUTABLE : PLAIN;
        }
    }

    /** {@code layers} are those that the same sources gave when they were opened as a build. */
    public StagedFiles(SourceSet sources, List<Layer> layers) throws PakfsException {
        this.names = new EntryNames(LAYER, "");
        Set<String> containers = layers.stream()
                .map(layer -> Names.fold(ContainerFiles.stem(layer.name())))
                .collect(Collectors.toSet());
        for (StagedOverlay.Placed placed : new StagedOverlay(sources).all()) {
            String path = placed.path();
            String stem = ContainerFiles.sharedStem(path);
            // No patch container can override global.utoc, so it ships as a file.
            boolean isContainer = ContainerFiles.belongsToContainer(path)
                    && !ContainerFiles.isGlobalToc(stem + ContainerFiles.TOC)
                    && (IN_PAKS.matcher(path).matches() || containers.contains(Names.fold(stem)));
            if (placed.member().kind() != Folder.Kind.FOLDER
                    && !isContainer
                    && !PATCH_OUTPUT.matcher(path).matches()) {
                names.add(path);
                files.add(placed.file());
            }
        }
    }

    /** Whether a build was opened from a folder above {@code Content/Paks}, or includes a patch with staged files. */
    public static boolean areIn(Build build) {
        return build.tree().layers().stream()
                        .anyMatch(layer -> !Layers.isLoose(layer)
                                && IN_PAKS.matcher(layer.name()).matches())
                || build.sources().listings().stream()
                        .anyMatch(listing -> listing.stagedPatch().isPresent());
    }

    /** Keeps outputs off these files. New ones may still be written beside them. */
    public SourceGuard guard() {
        var guard = new SourceGuard();
        files.forEach(guard::withFile);
        return guard;
    }

    @Override
    public EntryNames names() {
        return names;
    }

    @Override
    public boolean isExecutable(int entry) {
        return (member(entry).mode() & 0111) != 0;
    }

    @Override
    public long size(int entry) {
        return files.get(entry).isFile()
                ? member(entry).size()
                : member(entry).target().getBytes(UTF_8).length;
    }

    @Override
    public long modified(int entry) {
        return member(entry).modified();
    }

    @Override
    public Content open(int entry) throws PakfsException {
        return files.get(entry).isFile()
                ? files.get(entry).open()
                : Content.of(member(entry).target().getBytes(UTF_8));
    }

    private Folder.Member member(int entry) {
        return files.get(entry).member();
    }
}
