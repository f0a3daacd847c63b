package dev.pakfs.game.source;

import dev.pakfs.vfs.io.Folder;
import dev.pakfs.vfs.io.PakfsException;
import dev.pakfs.vfs.io.Storage;
import dev.pakfs.vfs.tree.LooseFolder;
import dev.pakfs.vfs.tree.Names;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A remote folder's files, as if they lay below a path. Links to files within it are followed. */
final class RemoteOrigin implements Origin {
    private static final int MAX_LINKS = 40;

    private final Folder folder;
    private final Path root;
    private final Map<Path, Folder.Member> members = new HashMap<>();
    private final Map<String, Path> byFoldedPath = new HashMap<>();

    RemoteOrigin(Folder folder, Path root) {
        this.folder = folder;
        this.root = root;
        for (Folder.Member member : folder.members()) {
            Path path = root.resolve(member.path());
            members.put(path, member);
            byFoldedPath.putIfAbsent(Names.fold(path.toString()), path);
        }
    }

    /** A container behind a dangling link is kept, so that it fails to open and is not silently left out. */
    List<LooseFolder.Member> files() {
        List<LooseFolder.Member> files = new ArrayList<>();
        for (Folder.Member member : folder.members()) {
            Path path = root.resolve(member.path());
            Folder.Member file = follow(path);
            if (file != null) {
                files.add(
                        new LooseFolder.Member(member.path(), file.size(), file.modified(), (file.mode() & 0111) != 0));
            } else if (member.kind() == Folder.Kind.LINK && SourceLister.isContainerFile(path)) {
                files.add(new LooseFolder.Member(member.path(), 0, member.modified(), false));
            }
        }
        return files;
    }

    @Override
    public Storage open(Path file, String name) throws PakfsException {
        Folder.Member member = follow(file);
        if (member == null) {
            throw new PakfsException(
                    PakfsException.Kind.MISSING,
                    folder.name() + "/" + Names.normalize(root.relativize(file).toString()),
                    members.containsKey(file) ? "it is a link that leads out of the build" : "there is no such file",
                    "Put the file itself there");
        }
        return folder.open(member);
    }

    @Override
    public Optional<Path> sibling(Path file, String name) {
        Path exact = file.resolveSibling(name);
        return Optional.ofNullable(members.containsKey(exact) ? exact : byFoldedPath.get(Names.fold(exact.toString())));
    }

    @Override
    public LooseFolder looseFolder(Path path, String name, List<LooseFolder.Member> files) throws PakfsException {
        return new LooseFolder(name, files, file -> open(path.resolve(file.path()), name));
    }

    private Folder.@Nullable Member follow(Path path) {
        Path at = path;
        Folder.Member member = members.get(at);
        for (int links = 0; member != null && member.kind() == Folder.Kind.LINK && links < MAX_LINKS; links++) {
            at = at.resolveSibling(member.target()).normalize();
            member = members.get(at);
        }
        return member != null && member.kind() == Folder.Kind.FILE ? member : null;
    }
}
