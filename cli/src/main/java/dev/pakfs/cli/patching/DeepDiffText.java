package dev.pakfs.cli.patching;

import dev.pakfs.asset.object.compare.ValueChange;
import dev.pakfs.cli.print.Sizes;
import dev.pakfs.cli.print.Terminal;
import dev.pakfs.game.compare.ContentDiff;
import dev.pakfs.patch.deep.DeepDiff;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;

/**
 * What {@code diff --deep} prints for people.
 *
 * @param all whether long lists and long values are printed whole
 */
record DeepDiffText(Terminal terminal, boolean all) {
    private static final int SHOWN_VALUES = 100;
    private static final int SHOWN_NAMES = 20;
    private static final int SHOWN_CHARACTERS = 160;

    void print(DeepDiff deep) {
        for (DeepDiff.Item item : deep.items()) {
            if (!item.content().hasSameValues()) {
                terminal.line("");
                terminal.line(item.name());
                print(item.content());
            }
        }
        List<DeepDiff.Item> same = deep.withSameValues();
        if (!same.isEmpty()) {
            long cost = same.stream().mapToLong(DeepDiff.Item::cost).sum();
            terminal.line("");
            terminal.line("Same values in other bytes: " + same.size() + " of the "
                    + deep.items().size() + " changed packages and files, " + Sizes.format(cost) + " of the patch");
            terminal.line("  Unless the engine or its settings changed, the cook is not deterministic.");
            lines(same, SHOWN_NAMES, DeepDiff.Item::name);
        }
    }

    private void print(ContentDiff content) {
        lines(content.values(), SHOWN_VALUES, this::describe);
        lines(
                content.textures(),
                SHOWN_NAMES,
                texture -> texture.name() + ": looks different, in " + texture.percent() + "% of the picture");
        lines(content.undecoded(), SHOWN_NAMES, name -> name + ": differs in data that pakfs does not decode");
        lines(content.errors(), SHOWN_NAMES, error -> "not compared: " + error);
    }

    /** A whole row or struct that comes or goes is only named. */
    private String describe(ValueChange change) {
        if (change.before() != null && change.after() != null) {
            String old = change.beforeJson().orElseThrow();
            String now = change.afterJson().orElseThrow();
            int firstDifference = Arrays.mismatch(old.toCharArray(), now.toCharArray());
            return change.property() + ": " + excerpt(old, firstDifference) + " -> " + excerpt(now, firstDifference);
        }
        String json = change.afterJson().or(change::beforeJson).orElseThrow();
        return (change.after() == null ? "- " : "+ ")
                + change.property()
                + (json.startsWith("{") && !all ? "" : ": " + excerpt(json, 0));
    }

    /** A long value is cut down to the part around a position. */
    private String excerpt(String value, int position) {
        if (all || value.length() <= SHOWN_CHARACTERS) {
            return value;
        }
        int start = Math.max(0, position - SHOWN_CHARACTERS / 4);
        int end = Math.min(value.length(), start + SHOWN_CHARACTERS);
        return (start > 0 ? "..." : "") + value.substring(start, end) + (end < value.length() ? "..." : "");
    }

    private <T> void lines(List<T> rows, int most, Function<T, String> text) {
        int shown = all ? rows.size() : Math.min(most, rows.size());
        rows.subList(0, shown).forEach(row -> terminal.line("  " + text.apply(row)));
        if (shown < rows.size()) {
            terminal.line("  and " + (rows.size() - shown) + " more, which --all lists");
        }
    }
}
