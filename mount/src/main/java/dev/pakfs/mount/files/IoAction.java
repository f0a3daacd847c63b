package dev.pakfs.mount.files;

import java.io.IOException;

/** A step that has no result. */
public interface IoAction {
    void run() throws IOException;
}
