package dev.pakfs.vfs.tree;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/** Lays the layers over each other, lowest first, so that a name keeps the spelling of the base. */
final class Merge {
    private final LayerStack stack;
    private final ChunkTable chunks;
    private final NodeTable nodes;
    private final Claims claims;
    private final Consumer<String> warnings;

    Merge(List<Layer> layers, DeleteRule deleteRule, Consumer<String> warnings) {
        this.stack = new LayerStack(layers);
        this.chunks = new ChunkTable(stack);
        int folders = 0;
        for (Layer layer : layers) {
            folders += layer.container().names().folders().size;
        }
        this.nodes = new NodeTable(stack.entryCount() + folders);
        this.claims = new Claims(stack, chunks, nodes, deleteRule);
        this.warnings = warnings;
    }

    Tree tree(boolean showNameless) {
        for (int layer = 0; layer < stack.layers().size(); layer++) {
            addPaths(layer);
        }
        for (int entry = 0; showNameless && entry < stack.entryCount(); entry++) {
            if (isNameless(entry)) {
                addPlaceholder(entry);
            }
        }
        int[] winners = new int[nodes.size()];
        int[] childCounts = new int[nodes.size()];
        // Children come after their parents, so this pass knows a folder's contents when it gets there.
        for (int node = nodes.size() - 1; node > NodeTable.ROOT; node--) {
            winners[node] = winner(node, childCounts[node] > 0);
            if (winners[node] != LayerStack.NONE || childCounts[node] > 0) {
                childCounts[nodes.parent(node)]++;
            }
        }
        winners[NodeTable.ROOT] = LayerStack.NONE;
        warnWhereDeleteRulesDisagree();
        return new Tree(stack, nodes, claims, winners, childCounts);
    }

    private void warnWhereDeleteRulesDisagree() {
        int[] doubtful = IntStream.range(0, nodes.size())
                .filter(claims::dependsOnDeleteRule)
                .toArray();
        if (doubtful.length == 0) {
            return;
        }
        Claim record = claims.on(doubtful[0]).stream()
                .filter(claim -> claim.verdict() == Claim.Verdict.DELETES)
                .findFirst()
                .orElseThrow();
        warnings.accept(record.entry().layer().name() + ": its delete record for " + nodes.path(doubtful[0])
                + (doubtful.length > 1 ? " (one of " + doubtful.length + " such)" : "")
                + " lies in another pakchunk than the file. UE 5.5 and later still load the file, and "
                + (claims.deleteRule() == DeleteRule.ANY_PAK ? "it shows with --engine 5.5" : "so it is shown")
                + ". Put the record into a patch of the file's own pakchunk.");
    }

    private void addPaths(int layer) {
        EntryNames names = stack.layers().get(layer).container().names();
        EntryNames.Rows folders = names.folders();
        int[] folderNodes = new int[folders.size];
        for (int folder = 1; folder < folders.size; folder++) {
            folderNodes[folder] = intern(names, folders, folder, folderNodes);
        }
        int first = stack.firstEntry(layer);
        String firstClash = "";
        int clashes = 0;
        for (int index = 0; index < names.size(); index++) {
            if (names.hasPath(index)) {
                int rival = claims.add(intern(names, names.entries(), index, folderNodes), first + index);
                if (rival >= first && clashes++ == 0) {
                    firstClash = names.path(rival - first) + " and " + names.path(index);
                }
            }
        }
        if (clashes > 0) {
            warnings.accept(stack.layers().get(layer).name() + ": " + firstClash
                    + " are one file to the engine, so only one is shown"
                    + (clashes > 1 ? " (and " + (clashes - 1) + " more such pairs)." : "."));
        }
    }

    private int intern(EntryNames names, EntryNames.Rows rows, int row, int[] folderNodes) {
        return nodes.intern(folderNodes[rows.parents[row]], names.text(), rows.starts[row], rows.lengths[row]);
    }

    /** A chunk counts as named if any layer has a path for its id, and is offered once for each id. */
    private boolean isNameless(int number) {
        Entry entry = stack.entry(number);
        if (!entry.isChunk() || entry.hasPath()) {
            return !entry.hasPath();
        }
        if (chunks.top(entry.chunkId()) != number) {
            return false;
        }
        for (int other = number; other != LayerStack.NONE; other = chunks.below(other)) {
            if (stack.entry(other).hasPath()) {
                return false;
            }
        }
        return true;
    }

    private void addPlaceholder(int entry) {
        int node = NodeTable.ROOT;
        for (String segment : Names.segments(stack.entry(entry).path())) {
            byte[] name = segment.getBytes(UTF_8);
            node = nodes.intern(node, name, 0, name.length);
        }
        claims.add(node, entry);
    }

    private int winner(int node, boolean isFolder) {
        int winner = claims.winner(node);
        if (winner == LayerStack.NONE || !isFolder) {
            return winner;
        }
        warnings.accept(stack.entry(winner).layer().name() + ": the file " + nodes.path(node)
                + " is hidden by a folder of the same name.");
        return LayerStack.NONE;
    }
}
