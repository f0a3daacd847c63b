package dev.pakfs.game.content;

import dev.pakfs.vfs.io.PakfsException;
import dev.pakfs.vfs.tree.View;

/** A view with the folders of a build's merged tree, in which each file is a stored file or is made from one. */
public interface ContentView extends View {
    /** The node in the tree that a file shows or is made from. For a package that is its header. */
    int storedFile(int file);

    /** The files that stand for a file of the tree, the main one first. None if it shows as a part of another. */
    int[] filesFrom(int storedFile) throws PakfsException;
}
