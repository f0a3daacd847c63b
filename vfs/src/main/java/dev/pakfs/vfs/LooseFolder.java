package dev.pakfs.vfs;

import dev.pakfs.codec.CipherMode;
import dev.pakfs.codec.Codec;
import java.nio.file.Path;
import java.util.List;

/** A folder as a container. Its files are listed once; one that changes afterwards fails to read. */
public final class LooseFolder implements Container {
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
    public Header header() {
        return new Header("loose", "", List.of(), CipherMode.NONE, KeyGuid.DEFAULT);
    }

    @Override
    public Addressing addressing() {
        return Addressing.LOOSE;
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
    public long storedSize(int entry) {
        return size(entry);
    }

    @Override
    public Codec codec(int entry) {
        return Codec.NONE;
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

    @Override
    public Assurance verify(int entry) throws PakfsException {
        try (Content content = open(entry)) {
            content.forEachPiece((bytes, length) -> {});
        }
        return Assurance.NO_HASH;
    }

    @Override
    public void close() {}
}
