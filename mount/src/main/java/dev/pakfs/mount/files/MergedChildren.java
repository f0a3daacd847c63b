package dev.pakfs.mount.files;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.util.Iterator;

/** Takes the view's children of a folder, and passes on those that still show, together with the upper ones, all in the order of their positions. */
final class MergedChildren implements Filesystem.Children {
    private final Overlay overlay;
    private final UpperNode folder;
    private final Filesystem.Children into;
    private long from;
    private boolean hasRoom = true;

    MergedChildren(Overlay overlay, UpperNode folder, long from, Filesystem.Children into) {
        this.overlay = overlay;
        this.folder = folder;
        this.from = from;
        this.into = into;
    }

    @Override
    public boolean add(byte[] name, Attributes attributes, long position) throws IOException {
        addUpperBelow(position);
        if (hasRoom && !overlay.isCovered(folder, new String(name, UTF_8))) {
            hasRoom = into.add(name, attributes, position);
        }
        return hasRoom;
    }

    void finish() throws IOException {
        addUpperBelow(Long.MAX_VALUE);
    }

    private void addUpperBelow(long limit) throws IOException {
        Iterator<UpperNode> upper =
                folder.childrenByPosition.subMap(from, limit).values().iterator();
        while (hasRoom && upper.hasNext()) {
            UpperNode node = upper.next();
            hasRoom = into.add(node.name().getBytes(UTF_8), overlay.attributes(node), node.position());
        }
        from = limit;
    }
}
