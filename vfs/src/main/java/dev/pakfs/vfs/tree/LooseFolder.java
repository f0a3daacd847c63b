package dev.pakfs.vfs.tree;

import dev.pakfs.vfs.io.Content;
import dev.pakfs.vfs.io.HostFile;
import dev.pakfs.vfs.io.PakfsException;
import java.nio.file.Path;
import java.util.List;

/** A folder as a container. Its files are listed once; one that changes afterwards fails to read. */
public final class LooseFolder implements LooseFiles {
    private final Opener opener;
    private final EntryNames names;
    private final List<Member> members;

    /** A file below the root, as it was when the folder was listed. */
    public record Member(String path, long size, long modified, boolean executable) {}

    /** Gives a file's bytes as they were when it was listed, or fails. */
    public interface Opener {
        Content open(Member file) throws PakfsException;
    }

    /** A folder of the host. */
    public LooseFolder(Path root, String name, List<Member> members) throws PakfsException {
        this(name, members, member -> openOnHost(root.toAbsolutePath(), name, member));
    }

    public LooseFolder(String name, List<Member> members, Opener opener) throws PakfsException {
        this.opener = opener;
        this.members = members;
        this.names = new EntryNames(name, "");
        for (Member member : members) {
            names.add(member.path);
        }
        names.trim();
    }

    @Override
    public EntryNames names() {
        return names;
    }

    @Override
    public boolean isExecutable(int entry) {
        return members.get(entry).executable;
    }

    @Override
    public long size(int entry) {
        return members.get(entry).size;
    }

    @Override
    public long modified(int entry) {
        return members.get(entry).modified;
    }

    @Override
    public Content open(int entry) throws PakfsException {
        return opener.open(members.get(entry));
    }

    private static Content openOnHost(Path root, String name, Member member) throws PakfsException {
        HostFile file = HostFile.open(root.resolve(member.path), name + "/" + member.path);
        if (file.size() != member.size || file.modified() != member.modified) {
            file.close();
            throw HostFile.changed(file.name());
        }
        return file;
    }
}
