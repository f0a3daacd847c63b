package dev.pakfs.game.compare;

import com.github.difflib.DiffUtils;
import com.github.difflib.algorithm.DiffAlgorithmListener;
import com.github.difflib.patch.AbstractDelta;
import dev.pakfs.asset.object.compare.ValueChange;
import dev.pakfs.asset.object.value.Value;
import dev.pakfs.game.text.TextFile;
import dev.pakfs.vfs.io.Content;
import dev.pakfs.vfs.io.PakfsException;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Compares two versions of a text file line by line. Their encodings and line ends do not count. */
final class LineComparer {
    private static final int MAX_BYTES = 16 << 20;
    /** The search for the fewest edits takes time with the square of their number. */
    private static final int MAX_EDITS = 5000;

    private static final Pattern NOT_IN_TEXT = Pattern.compile("[\\x00-\\x08\\x0E-\\x19\\x1C-\\x1F\\uFFFD]");

    private LineComparer() {}

    static ContentDiff compare(String path, Content before, Content after) throws PakfsException {
        List<String> old = lines(path, before);
        List<String> now = old == null ? null : lines(path, after);
        if (old == null || now == null) {
            String name = path.substring(path.lastIndexOf('/') + 1);
            return new ContentDiff(List.of(), List.of(), List.of(name), List.of());
        }
        try {
            List<ValueChange> changes = new ArrayList<>();
            DiffUtils.diff(old, now, new EditLimit()).getDeltas().forEach(delta -> addLines(delta, changes));
            return ContentDiff.of(changes);
        } catch (CancellationException e) {
            return ContentDiff.failed(
                    "over " + MAX_EDITS + " lines were added or removed. Extract both, and compare them with diff.");
        }
    }

    /** Lines that replace each other are paired. A removed line has its old number, and any other its new one. */
    private static void addLines(AbstractDelta<String> delta, List<ValueChange> changes) {
        List<String> old = delta.getSource().getLines();
        List<String> now = delta.getTarget().getLines();
        for (int i = 0; i < Math.max(old.size(), now.size()); i++) {
            int first = (i < now.size() ? delta.getTarget() : delta.getSource()).getPosition() + 1;
            changes.add(new ValueChange(
                    "line " + (first + i),
                    i < old.size() ? new Value.Str(old.get(i)) : null,
                    i < now.size() ? new Value.Str(now.get(i)) : null));
        }
    }

    /** Null for a file that is no text, or is too large to be compared as one. */
    private static @Nullable List<String> lines(String path, Content file) throws PakfsException {
        if (file.size() > MAX_BYTES) {
            return null;
        }
        var text = new StringWriter();
        try {
            TextFile.reader(new ByteArrayInputStream(file.bytes(0, (int) file.size())))
                    .transferTo(text);
        } catch (PakfsException e) {
            throw e.reading(path);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return NOT_IN_TEXT.matcher(text.getBuffer()).find()
                ? null
                : text.toString().replaceFirst("^\\uFEFF", "").lines().toList();
    }

    /** Ends the search once it has gone past {@link #MAX_EDITS}. */
    private static final class EditLimit implements DiffAlgorithmListener {
        @Override
        public void diffStart() {}

        @Override
        public void diffStep(int edits, int mostEdits) {
            if (edits > MAX_EDITS) {
                throw new CancellationException();
            }
        }

        @Override
        public void diffEnd() {}
    }
}
