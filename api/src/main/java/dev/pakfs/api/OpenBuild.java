package dev.pakfs.api;

import dev.pakfs.game.source.Build;
import dev.pakfs.vfs.tree.View;

/** A build with the view in which it is shown. */
record OpenBuild(Build build, View view) implements AutoCloseable {
    @Override
    public void close() {
        view.close();
        build.close();
    }
}
