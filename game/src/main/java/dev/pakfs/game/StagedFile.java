package dev.pakfs.game;

import dev.pakfs.vfs.Folder;
import dev.pakfs.vfs.Names;
import dev.pakfs.vfs.PakfsException;
import dev.pakfs.vfs.Storage;
import java.util.List;

/** A file, link or folder of a source, as it was shipped. Two are equal only if they are the same one. */
final class StagedFile {
    /** Below its source. */
    final String path;

    final Folder.Member member;
    private final Folder folder;

    StagedFile(String path, Folder folder, Folder.Member member) {
        this.path = path;
        this.folder = folder;
        this.member = member;
    }

    boolean isFile() {
        return member.kind() == Folder.Kind.FILE;
    }

    /** In lower case, with its dot; or empty. */
    String extension() {
        int dot = path.lastIndexOf('.');
        return dot > path.lastIndexOf('/') ? Names.fold(path.substring(dot)) : "";
    }

    boolean isOfContainer() {
        return List.of(Companions.PAK, Companions.TOC, Companions.DATA, ".sig").contains(extension());
    }

    /** In lower case, what the paths of a container's files have in common. */
    String stem() {
        String stem = Names.fold(Companions.stem(path));
        return extension().equals(Companions.DATA) ? stem.replaceFirst("_s\\d+$", "") : stem;
    }

    Storage open() throws PakfsException {
        return folder.open(member);
    }
}
