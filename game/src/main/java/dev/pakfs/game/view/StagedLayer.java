package dev.pakfs.game.view;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.pakfs.game.source.StagedFile;
import dev.pakfs.vfs.io.Content;
import dev.pakfs.vfs.io.Folder;
import dev.pakfs.vfs.io.PakfsException;
import dev.pakfs.vfs.tree.EntryNames;
import dev.pakfs.vfs.tree.LooseFiles;
import java.util.ArrayList;
import java.util.List;

/** The files that the build view shows as they are, as a container, so that they can be merged into a tree. */
final class StagedLayer implements LooseFiles {
    /** The name of a hidden file that stands for its folder, since a tree has no folder without a file. */
    static final String FOLDER_MARK = "\u0001";

    private final EntryNames names = new EntryNames("the staged build", "");
    private final List<Shown> files = new ArrayList<>();

    interface Opener {
        Content open() throws PakfsException;
    }

    /** {@code identity} is equal only where the bytes are. */
    record Shown(Folder.Member member, long size, Object identity, Opener opener) {}

    StagedLayer() throws PakfsException {}

    void add(String path, StagedFile file) throws PakfsException {
        Folder.Member member = file.member;
        long size = member.kind() == Folder.Kind.LINK ? member.target().getBytes(UTF_8).length : member.size();
        add(
                member.kind() == Folder.Kind.FOLDER ? path + "/" + FOLDER_MARK : path,
                new Shown(member, size, file, file::open));
    }

    void add(String path, Shown file) throws PakfsException {
        names.add(path);
        files.add(file);
    }

    Shown shown(int entry) {
        return files.get(entry);
    }

    @Override
    public EntryNames names() {
        return names;
    }

    @Override
    public long size(int entry) {
        return files.get(entry).size;
    }

    @Override
    public long modified(int entry) {
        return files.get(entry).member.modified();
    }

    @Override
    public Content open(int entry) throws PakfsException {
        return files.get(entry).opener.open();
    }
}
