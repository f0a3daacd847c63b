package dev.pakfs.vfs.tree;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.pakfs.vfs.io.Content;

/** A folder, or a symbolic link with its target. */
record FixedNode(ViewNode.Type type, int mode, long modified, String target) implements ViewNode {
    @Override
    public boolean isSizeKnown() {
        return true;
    }

    @Override
    public Content open() {
        return Content.of(target.getBytes(UTF_8));
    }

    @Override
    public Object identity() {
        return target;
    }
}
