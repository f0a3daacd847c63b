package dev.pakfs.mount.files;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import dev.pakfs.vfs.io.Sha1;
import dev.pakfs.vfs.tree.Names;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.HexFormat;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The marks in a writes folder: files with reserved names, which say what a plain folder cannot. Each name carries the
 * format's version. A whiteout hides a name of the view in the same folder, with all below it.
 */
final class Marks {
    private static final String VERSION = ".pakfs-1-";
    static final String DRAFT = VERSION + "draft.";
    static final String LOCK = VERSION + "lock";
    private static final String WHITEOUT = VERSION + "deleted.";
    private static final String LONG_WHITEOUT = VERSION + "deleted-long.";
    private static final String MODE = VERSION + "mode.";
    private static final Pattern RESERVED = Pattern.compile("\\.pakfs-\\d+-");
    private static final Pattern MODE_MARK = Pattern.compile(Pattern.quote(MODE) + "([0-7]{1,4})");
    private static final int HOST_NAME_BYTES = 255;

    private Marks() {}

    static boolean isReserved(String name) {
        return RESERVED.matcher(name).lookingAt();
    }

    static boolean isOfOtherVersion(String name) {
        return isReserved(name) && !name.startsWith(VERSION);
    }

    /** A name that leaves no room for the prefix goes inside the mark, which is named for its hash. */
    static void addWhiteout(Path folder, String name) throws IOException {
        Path mark = whiteout(folder, name);
        // A crash may have left the mark without its content.
        WritesFolder.delete(mark);
        Files.write(mark, fitsInMarkName(name) ? new byte[0] : name.getBytes(UTF_8), StandardOpenOption.CREATE_NEW);
    }

    static Path whiteout(Path folder, String name) {
        return folder.resolve(fitsInMarkName(name) ? WHITEOUT + name : longWhiteout(name.getBytes(UTF_8)));
    }

    private static boolean fitsInMarkName(String name) {
        return WHITEOUT.length() + name.getBytes(UTF_8).length <= HOST_NAME_BYTES;
    }

    /** The name that the mark hides, if it is a whole whiteout. */
    static Optional<String> whiteoutIn(Path mark) throws IOException {
        String name = String.valueOf(mark.getFileName());
        if (name.startsWith(WHITEOUT)) {
            return Optional.of(name.substring(WHITEOUT.length()));
        } else if (name.startsWith(LONG_WHITEOUT)
                && Files.isRegularFile(mark, NOFOLLOW_LINKS)
                && Files.size(mark) <= Names.MAX_NAME_BYTES) {
            byte[] hidden = Files.readAllBytes(mark);
            return name.equals(longWhiteout(hidden)) ? Optional.of(new String(hidden, UTF_8)) : Optional.empty();
        }
        return Optional.empty();
    }

    /** The permissions that the mark gives its folder, if it is a mode mark. */
    static OptionalInt modeIn(Path mark) {
        Matcher mode = MODE_MARK.matcher(String.valueOf(mark.getFileName()));
        return mode.matches() ? OptionalInt.of(Integer.parseInt(mode.group(1), 8)) : OptionalInt.empty();
    }

    /** Leaves the folder with one mode mark, or with none. */
    static void setMode(Path folder, OptionalInt permissions) throws IOException {
        if (permissions.isPresent()) {
            Path mark = folder.resolve(MODE + Integer.toOctalString(permissions.getAsInt()));
            WritesFolder.delete(mark);
            Files.createFile(mark);
        }
        delete(folder, mark -> modeIn(mark).isPresent() && !modeIn(mark).equals(permissions));
    }

    /** Deletes all marks in a folder that is about to be removed. */
    static void clear(Path folder) throws IOException {
        delete(folder, mark -> isReserved(String.valueOf(mark.getFileName())));
    }

    private static void delete(Path folder, Predicate<Path> which) throws IOException {
        for (Path child : WritesFolder.sortedChildren(folder)) {
            if (which.test(child)) {
                WritesFolder.delete(child);
            }
        }
    }

    private static String longWhiteout(byte[] name) {
        return LONG_WHITEOUT + HexFormat.of().formatHex(Sha1.of(name));
    }
}
