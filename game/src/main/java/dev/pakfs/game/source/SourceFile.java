package dev.pakfs.game.source;

import dev.pakfs.vfs.io.Folder;
import dev.pakfs.vfs.io.HostFolder;
import dev.pakfs.vfs.io.PakfsException;
import dev.pakfs.vfs.io.Storage;
import dev.pakfs.vfs.tree.ContainerFiles;

/** A file, link or folder of a listed source. One that is listed anew equals no earlier one, as its bytes may differ. */
public final class SourceFile {
    private final SourceListing listing;
    private final String path;
    private final Folder.Member member;

    SourceFile(SourceListing listing, String path, Folder.Member member) {
        this.listing = listing;
        this.path = path;
        this.member = member;
    }

    public SourceListing listing() {
        return listing;
    }

    /** Below the source, with forward slashes. */
    public String path() {
        return path;
    }

    /** Its attributes, or those of its target if it is a link that was followed. */
    public Folder.Member member() {
        return member;
    }

    public boolean isFile() {
        return member.kind() == Folder.Kind.FILE;
    }

    public boolean isLocal() {
        return listing.folder() instanceof HostFolder;
    }

    /** In lower case and with its dot, or empty. */
    public String extension() {
        return ContainerFiles.extension(path);
    }

    Location location() {
        return listing.root().resolve(path);
    }

    public Storage open() throws PakfsException {
        return listing.open(this, toString());
    }

    /** What messages call it. */
    @Override
    public String toString() {
        return listing.folder().name() + "/" + path;
    }
}
