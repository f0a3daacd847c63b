package dev.pakfs.game.source;

import dev.pakfs.vfs.io.Folder;
import dev.pakfs.vfs.io.PakfsException;
import dev.pakfs.vfs.io.Storage;
import dev.pakfs.vfs.tree.Names;
import java.util.List;

/** A file, link or folder of a source, as it was shipped. Two are equal only if they are the same one. */
public final class StagedFile {
    /** Below its source. */
    public final String path;

    public final Folder.Member member;
    private final Folder folder;

    StagedFile(String path, Folder folder, Folder.Member member) {
        this.path = path;
        this.folder = folder;
        this.member = member;
    }

    public boolean isFile() {
        return member.kind() == Folder.Kind.FILE;
    }

    /** In lower case, with its dot; or empty. */
    public String extension() {
        int dot = path.lastIndexOf('.');
        return dot > path.lastIndexOf('/') ? Names.fold(path.substring(dot)) : "";
    }

    boolean isOfContainer() {
        return List.of(ContainerFiles.PAK, ContainerFiles.TOC, ContainerFiles.DATA, ".sig")
                .contains(extension());
    }

    /** In lower case, what the paths of a container's files have in common. */
    String stem() {
        String stem = Names.fold(ContainerFiles.stem(path));
        return extension().equals(ContainerFiles.DATA) ? stem.replaceFirst("_s\\d+$", "") : stem;
    }

    public Storage open() throws PakfsException {
        return folder.open(member);
    }
}
