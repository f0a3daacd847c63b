package dev.pakfs.vfs.tree;

import dev.pakfs.vfs.io.Content;
import dev.pakfs.vfs.io.Folder;
import dev.pakfs.vfs.io.PakfsException;
import java.util.ArrayList;
import java.util.List;

/** Files of a folder as a container. One that changes after it was listed fails to read. */
public final class LooseFolder implements LooseFiles {
    private final Opener opener;
    private final EntryNames names;
    private final List<Folder.Member> files = new ArrayList<>();

    /** Gives a file's bytes as they were when it was listed, or fails. */
    public interface Opener {
        Content open(Folder.Member file) throws PakfsException;
    }

    /** {@code name} is what messages call it. */
    public LooseFolder(String name, Opener opener) throws PakfsException {
        this.opener = opener;
        this.names = new EntryNames(name, "");
    }

    /** Shows a member at a path, which is another than its own if it is the target of a link. Call it before the merge. */
    public void add(String path, Folder.Member file) throws PakfsException {
        names.add(path);
        files.add(file);
    }

    @Override
    public EntryNames names() {
        return names;
    }

    @Override
    public boolean isExecutable(int entry) {
        return (files.get(entry).mode() & 0111) != 0;
    }

    @Override
    public long size(int entry) {
        return files.get(entry).size();
    }

    @Override
    public long modified(int entry) {
        return files.get(entry).modified();
    }

    @Override
    public Content open(int entry) throws PakfsException {
        return opener.open(files.get(entry));
    }
}
