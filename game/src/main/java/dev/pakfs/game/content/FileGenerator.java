package dev.pakfs.game.content;

import dev.pakfs.vfs.io.Content;
import dev.pakfs.vfs.io.PakfsException;
import java.util.List;

/** Says what a {@link GeneratedView} shows in the place of each stored file, and makes it. Threads share it. */
interface FileGenerator {
    /** What becomes of a stored file. */
    enum Role {
        /** It shows as it is. */
        STORED,
        /** It does not show, as it is part of a package whose header stands for it. */
        HIDDEN,
        /** A generated file takes its place, and others may lie beside that. */
        REPLACED
    }

    /** This goes by names alone, and reads nothing. */
    Role role(int storedFile);

    /** The name of the file that replaces a stored one of this name. */
    String mainName(String storedName);

    /** The names of the stored files that a generated file of this name could be made from. */
    List<String> possibleSources(String name);

    /** The names of the files beside the main one, such as a picture or a {@code .uexp}. This may read the header. */
    List<String> furtherNames(int storedFile) throws PakfsException;

    /** Makes the main file or a further one. The bytes are the same at every call. */
    Content open(int storedFile, String name) throws PakfsException;
}
