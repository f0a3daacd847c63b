package dev.pakfs.game.source;

import dev.pakfs.vfs.tree.ContainerFiles;
import java.util.regex.Pattern;

/** What sources are listed for, which decides what becomes of the links in them. */
public enum ListingMode {
    /** To open their containers. Every link is followed, as mod managers make much use of them. */
    LAYERS,
    /** To show them to a client. Links to containers are followed, or the client's reads would bypass the mount. */
    STAGED,
    /** To copy them. Links stay links, and host paths bypass the disk cache, since each byte is read once. */
    COPY;

    private static final Pattern WAY_TO_PAKS = Pattern.compile("(.*/)?(content|paks(/.*)?)", Pattern.CASE_INSENSITIVE);

    boolean followsLink(String path) {
        return switch (this) {
            case LAYERS -> true;
            case STAGED ->
                ContainerFiles.belongsToContainer(path)
                        || WAY_TO_PAKS.matcher(path).matches();
            case COPY -> false;
        };
    }
}
