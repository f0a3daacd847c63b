package dev.pakfs.vfs.tree;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * The one home of the rules for letter case and paths. Names are UTF-8. As in the engine, two names are the same if
 * they differ only in the case of A to Z; a lookup that finds nothing that way also tries the case of other letters.
 */
public final class Names {
    /** The most that FUSE carries in a folder listing. */
    public static final int MAX_NAME_BYTES = 1024;

    /** The most that Windows allows. */
    public static final int MAX_PATH_BYTES = 32_767;

    private Names() {}

    /** Lowers A to Z and nothing else, whatever the locale. */
    public static String fold(String text) {
        char[] chars = text.toCharArray();
        for (int i = 0; i < chars.length; i++) {
            chars[i] = (char) fold(chars[i]);
        }
        return new String(chars);
    }

    public static int fold(int c) {
        return c >= 'A' && c <= 'Z' ? c + ('a' - 'A') : c;
    }

    /** Lowers all letters. Names that are equal under this are what a lookup falls back on. */
    public static String foldAllLetters(String text) {
        var folded = new StringBuilder(text.length());
        text.codePoints().map(Names::foldAnyLetter).forEach(folded::appendCodePoint);
        return folded.toString();
    }

    public static int foldAnyLetter(int codePoint) {
        return Character.toLowerCase(Character.toUpperCase(codePoint));
    }

    /** Splits at either slash, and drops empty and "." segments. */
    public static List<String> segments(String path) {
        List<String> segments = new ArrayList<>();
        for (int start = 0, end = 0; end <= path.length(); end++) {
            if (end == path.length() || path.charAt(end) == '/' || path.charAt(end) == '\\') {
                if (end > start && !(end == start + 1 && path.charAt(start) == '.')) {
                    segments.add(path.substring(start, end));
                }
                start = end + 1;
            }
        }
        return segments;
    }

    /** A path as the tree spells it: forward slashes, and ".." resolved but never above the root. */
    public static String normalize(String path) {
        List<String> kept = new ArrayList<>();
        for (String segment : segments(path)) {
            if (!segment.equals("..")) {
                kept.add(segment);
            } else if (!kept.isEmpty()) {
                kept.remove(kept.size() - 1);
            }
        }
        return String.join("/", kept);
    }

    /** Whether the file is part of a package, which an IoStore game never takes from a pak. */
    public static boolean isPackageFile(String path) {
        String extension = fold(path.substring(path.lastIndexOf('.') + 1));
        return List.of("uasset", "umap", "ubulk", "uptnl").contains(extension);
    }

    /** A folder's name as it sorts among paths. */
    static byte[] withSlash(byte[] name) {
        byte[] longer = Arrays.copyOf(name, name.length + 1);
        longer[name.length] = '/';
        return longer;
    }

    static boolean same(byte[] a, int aStart, byte[] b, int bStart, int length) {
        for (int i = 0; i < length; i++) {
            if (a[aStart + i] != b[bStart + i] && fold(a[aStart + i]) != fold(b[bStart + i])) {
                return false;
            }
        }
        return true;
    }

    static boolean isAscii(byte[] name, int start, int length) {
        int bits = 0;
        for (int i = start; i < start + length; i++) {
            bits |= name[i];
        }
        return bits >= 0;
    }

    /** Equal for names that differ only in the case of any letters. */
    static int hash(byte[] name, int start, int length) {
        int hash = 0;
        int bits = 0;
        for (int i = start; i < start + length; i++) {
            bits |= name[i];
            hash = step(hash, name[i]);
        }
        if (bits < 0) {
            hash = 0;
            for (char c : foldAllLetters(new String(name, start, length, UTF_8)).toCharArray()) {
                hash = step(hash, c);
            }
        }
        return hash;
    }

    // Setting bit 5 folds A to Z with no branch; the other characters that it joins only share a hash.
    private static int step(int hash, int c) {
        return hash * 0x01000193 + (c | 0x20);
    }
}
