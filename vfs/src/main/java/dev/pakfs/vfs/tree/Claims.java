package dev.pakfs.vfs.tree;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.pakfs.vfs.tree.Claim.Verdict;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Which entries claim each node, and the engine's rules for which of them wins. */
final class Claims {
    private final LayerStack stack;
    private final ChunkTable chunks;
    private final NodeTable nodes;
    private final DeleteRule deleteRule;
    // For each entry, the next lower one that claims the same node, so that a node's claims form a linked list.
    private final int[] below;
    // For each node, its highest entry plus one, so that 0 means none.
    private int[] tops;

    Claims(LayerStack stack, ChunkTable chunks, NodeTable nodes, DeleteRule deleteRule) {
        this.deleteRule = deleteRule;
        this.stack = stack;
        this.chunks = chunks;
        this.nodes = nodes;
        this.below = new int[stack.entryCount()];
        this.tops = new int[stack.entryCount() + 1];
    }

    /** Claims on one node must arrive lowest first. Gives the entry that was on top before, or {@link LayerStack#NONE}. */
    int add(int node, int entry) {
        if (node >= tops.length) {
            tops = Arrays.copyOf(tops, node + node / 8 + 16);
        }
        below[entry] = tops[node] - 1;
        tops[node] = entry + 1;
        return below[entry];
    }

    boolean isContested(int node) {
        int top = top(node);
        return top != LayerStack.NONE && (below[top] != LayerStack.NONE || chunks.isShared(top));
    }

    /** The number of the winning entry, or {@link LayerStack#NONE}. */
    int winner(int node) {
        return winner(node, deleteRule);
    }

    DeleteRule deleteRule() {
        return deleteRule;
    }

    /** Whether a delete record claims the node, and the other rule would give it another winner. */
    boolean dependsOnDeleteRule(int node) {
        for (int number = isContested(node) ? top(node) : LayerStack.NONE;
                number != LayerStack.NONE;
                number = below[number]) {
            if (stack.entry(number).isDeleteRecord()) {
                return winner(node) != winner(node, deleteRule.other());
            }
        }
        return false;
    }

    private int winner(int node, DeleteRule rule) {
        if (isContested(node)) {
            int[] numbers = claimants(node);
            int place = Arrays.asList(judge(node, entries(numbers), rule)).indexOf(Verdict.WINS);
            return place < 0 ? LayerStack.NONE : numbers[place];
        }
        int top = top(node);
        return top == LayerStack.NONE || stack.entry(top).isDeleteRecord() ? LayerStack.NONE : top;
    }

    /** The winner first, then the rest from the highest down. */
    List<Claim> on(int node) {
        Entry[] entries = entries(claimants(node));
        return explain(entries, judge(node, entries, deleteRule));
    }

    List<Claim> on(ChunkId id) {
        var numbers = new TreeSet<Integer>();
        addChunks(id, numbers);
        Entry[] entries = entries(descending(numbers));
        Verdict[] verdicts = new Verdict[entries.length];
        Arrays.setAll(verdicts, i -> i == 0 ? Verdict.WINS : Verdict.SHADOWED);
        return explain(entries, verdicts);
    }

    private int top(int node) {
        return node < tops.length ? tops[node] - 1 : LayerStack.NONE;
    }

    /** The entries that have the node's path, or its chunk id under any path, the highest first. */
    private int[] claimants(int node) {
        var numbers = new TreeSet<Integer>();
        for (int number = top(node); number != LayerStack.NONE; number = below[number]) {
            numbers.add(number);
        }
        ChunkId id = chunkOf(node);
        if (id != null) {
            addChunks(id, numbers);
        }
        return descending(numbers);
    }

    private void addChunks(ChunkId id, Set<Integer> numbers) {
        for (int number = chunks.top(id); number != LayerStack.NONE; number = chunks.below(number)) {
            numbers.add(number);
        }
    }

    /** The lowest container to name a path says which chunk the game means by it. */
    private @Nullable ChunkId chunkOf(int node) {
        ChunkId id = null;
        for (int number = top(node); number != LayerStack.NONE; number = below[number]) {
            Entry entry = stack.entry(number);
            id = entry.isChunk() ? entry.chunkId() : id;
        }
        return id;
    }

    private Verdict[] judge(int node, Entry[] entries, DeleteRule rule) {
        ChunkId id = chunkOf(node);
        // The engine loads a package that IoStore has from there, and never asks a pak for it.
        boolean isIoStorePackage = id != null && Names.isPackageFile(new String(nodes.name(node), UTF_8));
        Verdict[] verdicts = new Verdict[entries.length];
        List<Layer> deleting = new ArrayList<>();
        boolean won = false;
        for (int i = 0; i < entries.length; i++) {
            Entry entry = entries[i];

            if (entry.isDeleteRecord()) {
                verdicts[i] = Verdict.DELETES;
                deleting.add(entry.layer());
            } else if (entry.isChunk() && !entry.chunkId().equals(id)) {
                verdicts[i] = Verdict.OTHER_CHUNK;
            } else if (!entry.isChunk()
                    && !deleting.isEmpty()
                    && deleting.stream().anyMatch(record -> rule.hides(record, entry.layer()))) {
                verdicts[i] = Verdict.DELETED;
            } else if (isIoStorePackage && entry.layer().container().addressing() == Container.Addressing.PATH) {
                verdicts[i] = Verdict.IGNORED;
            } else {
                verdicts[i] = won ? Verdict.SHADOWED : Verdict.WINS;
                won = true;
            }
        }
        return verdicts;
    }

    private static List<Claim> explain(Entry[] entries, Verdict[] verdicts) {
        int winner = Arrays.asList(verdicts).indexOf(Verdict.WINS);
        List<Claim> claims = new ArrayList<>();
        for (int i = 0; i < entries.length; i++) {
            boolean lostTie = verdicts[i] == Verdict.SHADOWED && areTied(entries[i].layer(), entries[winner].layer());
            claims.add(i == winner ? 0 : claims.size(), new Claim(entries[i], verdicts[i], lostTie));
        }
        return claims;
    }

    private static boolean areTied(Layer a, Layer b) {
        return a.priority().value() == b.priority().value() && !a.name().equals(b.name());
    }

    private Entry[] entries(int[] numbers) {
        return Arrays.stream(numbers).mapToObj(stack::entry).toArray(Entry[]::new);
    }

    private static int[] descending(NavigableSet<Integer> numbers) {
        return numbers.descendingSet().stream().mapToInt(Integer::intValue).toArray();
    }
}
