package dev.pakfs.vfs.tree;

import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/** How far apart two spellings are, for suggesting what a mistyped name was meant to be. */
public final class EditDistance {
    private static final int SHOWN = 3;
    private static final int MAX_LENGTH = 256;

    private EditDistance() {}

    /** The few valid names that are nearest to the one typed, the nearest first. Letter case does not count. */
    public static List<String> nearest(String typed, Collection<String> valid) {
        String wanted = Names.fold(typed.substring(0, Math.min(typed.length(), MAX_LENGTH)));
        record Near(String name, int distance) {}
        return valid.stream()
                .map(name -> new Near(name, between(wanted, Names.fold(name))))
                .sorted(Comparator.comparingInt(Near::distance).thenComparing(Near::name))
                .limit(SHOWN)
                .map(Near::name)
                .toList();
    }

    /** The fewest insertions, deletions and changes that turn one text into the other. */
    public static int between(String a, String b) {
        int[] row = IntStream.rangeClosed(0, b.length()).toArray();
        for (int i = 1; i <= a.length(); i++) {
            int diagonal = row[0];
            row[0] = i;
            for (int j = 1; j <= b.length(); j++) {
                int change = diagonal + (a.charAt(i - 1) == b.charAt(j - 1) ? 0 : 1);
                diagonal = row[j];
                row[j] = Math.min(change, Math.min(row[j], row[j - 1]) + 1);
            }
        }
        return row[b.length()];
    }
}
