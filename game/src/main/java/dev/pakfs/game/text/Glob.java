package dev.pakfs.game.text;

import dev.pakfs.vfs.io.PakfsException;
import dev.pakfs.vfs.tree.Names;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.List;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/**
 * A pattern for paths, in any letter case. {@code *} and {@code ?} stay within a name, {@code **} crosses folders,
 * and {@code [a-c]} and {@code {a,b}} choose. With no slash it matches a name at any depth, and what matches a folder
 * matches all below it. It runs as an automaton in linear time, because a regular expression would backtrack without end on
 * some patterns.
 */
public final class Glob {
    private static final int END = 0;

    private final List<State> states = new ArrayList<>();
    private final boolean anchored;
    private final int start;

    /** A state of the automaton. One with no test consumes no character. */
    private record State(@Nullable IntPredicate takes, List<Integer> next) {}

    /** An open brace: the state that leads to its choices, and the one that they lead to. */
    private record Group(int fork, int join) {}

    public Glob(String glob) throws PakfsException {
        String text = Names.normalize(glob);
        anchored = glob.contains("/") || glob.contains("\\");
        states.add(new State(null, List.of()));
        start = add(null);
        link(parse(glob, text), END);
        // A real name may hold brackets, so the text also stands for itself.
        int last = start;
        for (int c : text.codePoints().toArray()) {
            last = append(last, letter(c));
        }
        link(last, END);
    }

    public boolean matches(String path) {
        return start().then(path).isMatch();
    }

    /** For matching a path piece by piece, so that the files of a folder share the work for its name. */
    public Prefix start() {
        var entered = new BitSet();
        enter(start, entered, new ArrayDeque<>());
        return new Prefix(entered, false);
    }

    /** What the start of a path has come to. It never changes. */
    public final class Prefix {
        private final BitSet active;
        private final boolean isBelowMatch;

        private Prefix(BitSet active, boolean isBelowMatch) {
            this.active = active;
            this.isBelowMatch = isBelowMatch;
        }

        public Prefix then(String text) {
            BitSet now = active;
            Deque<Integer> pending = new ArrayDeque<>();
            for (int at = 0; at < text.length() && !isBelowMatch; at = text.offsetByCodePoints(at, 1)) {
                int c = text.codePointAt(at);
                if (c == '/' && now.get(END)) {
                    return new Prefix(now, true);
                }
                now = step(now, c, pending);
            }
            return isBelowMatch ? this : new Prefix(now, false);
        }

        public boolean isMatch() {
            return isBelowMatch || active.get(END);
        }

        /** Whether more text, with no slash in it, could give a match. */
        public boolean mayMatchInFolder() {
            return isBelowMatch || !active.isEmpty();
        }

        /** Whether any further text could give a match. */
        public boolean mayMatchBelow() {
            return mayMatchInFolder() || !anchored;
        }
    }

    private BitSet step(BitSet now, int c, Deque<Integer> pending) {
        var next = new BitSet();
        for (int state = now.nextSetBit(0); state >= 0; state = now.nextSetBit(state + 1)) {
            IntPredicate takes = states.get(state).takes;
            if (takes != null && takes.test(c)) {
                for (int target : states.get(state).next) {
                    enter(target, next, pending);
                }
            }
        }
        if (c == '/' && !anchored) {
            enter(start, next, pending);
        }
        return next;
    }

    /** Adds a state and all that it leads to without a character. */
    private void enter(int first, BitSet entered, Deque<Integer> pending) {
        for (Integer state = first; state != null; state = pending.poll()) {
            if (!entered.get(state) && states.get(state).takes == null) {
                pending.addAll(states.get(state).next);
            }
            entered.set(state);
        }
    }

    /** Builds the states of the pattern, and gives the last. */
    private int parse(String glob, String text) throws PakfsException {
        Deque<Group> groups = new ArrayDeque<>();
        int last = start;
        for (int i = 0; i < text.length(); i = text.offsetByCodePoints(i, 1)) {
            int c = text.codePointAt(i);
            int close = c == '[' ? text.indexOf(']', i + 2) : -1;
            if (text.startsWith("**/", i)) {
                int slash = append(repeat(last, any -> true), letter('/'));
                last = append(last, null);
                link(slash, last);
                i += 2;
            } else if (text.startsWith("**", i)) {
                last = repeat(last, any -> true);
                i++;
            } else if (c == '*' || c == '?') {
                last = c == '*' ? repeat(last, any -> any != '/') : append(last, any -> any != '/');
            } else if (close > 0) {
                last = append(last, choice(text.substring(i + 1, close)));
                i = close;
            } else if (c == '{') {
                last = append(last, null);
                groups.push(new Group(last, add(null)));
            } else if (!groups.isEmpty() && (c == ',' || c == '}')) {
                link(last, groups.element().join);
                last = c == ',' ? groups.element().fork : groups.pop().join;
            } else {
                last = append(last, letter(c));
            }
        }
        if (!groups.isEmpty()) {
            throw new PakfsException(PakfsException.Kind.USAGE, glob, "the pattern is malformed", "Close its braces");
        }
        return last;
    }

    private int repeat(int last, IntPredicate takes) {
        int loop = append(last, null);
        link(append(loop, takes), loop);
        return loop;
    }

    private int append(int last, @Nullable IntPredicate takes) {
        int state = add(takes);
        link(last, state);
        return state;
    }

    private int add(@Nullable IntPredicate takes) {
        states.add(new State(takes, new ArrayList<>()));
        return states.size() - 1;
    }

    private void link(int from, int to) {
        states.get(from).next.add(to);
    }

    private static IntPredicate letter(int wanted) {
        int folded = Names.foldAnyLetter(wanted);
        return c -> Names.foldAnyLetter(c) == folded;
    }

    /** What stands between square brackets. */
    private static IntPredicate choice(String text) {
        boolean negated = text.startsWith("!") || text.startsWith("^");
        int[] listed = text.codePoints().skip(negated ? 1 : 0).toArray();
        return c -> c != '/'
                && negated
                        != (isIn(listed, c)
                                || isIn(listed, Character.toLowerCase(c))
                                || isIn(listed, Character.toUpperCase(c)));
    }

    private static boolean isIn(int[] listed, int c) {
        for (int i = 0; i < listed.length; i++) {
            int low = listed[i];
            i += i + 2 < listed.length && listed[i + 1] == '-' ? 2 : 0;
            if (c >= low && c <= listed[i]) {
                return true;
            }
        }
        return false;
    }
}
