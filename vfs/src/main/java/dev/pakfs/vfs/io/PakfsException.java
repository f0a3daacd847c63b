package dev.pakfs.vfs.io;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.util.List;

/** A failure that the user can act on. Its message is one line: the file, the cause and the remedy. */
public final class PakfsException extends IOException {
    private static final long serialVersionUID = 1;

    /** What went wrong, as far as a script needs to know. */
    public enum Kind {
        NOT_FOUND,
        USAGE,
        MISSING,
        DAMAGED,
        UNSUPPORTED,
        KEY,
        OUTPUT
    }

    private final Kind kind;
    private final String subject;
    private final String problem;
    private final String remedy;

    public PakfsException(Kind kind, Object subject, String problem, String remedy) {
        super(subject + ": " + problem + ". " + remedy + ".");
        this.kind = kind;
        this.subject = subject.toString();
        this.problem = problem;
        this.remedy = remedy;
    }

    public static PakfsException damaged(Object subject, String problem) {
        return new PakfsException(Kind.DAMAGED, subject, problem, "Copy or download the file again");
    }

    public static PakfsException unsupported(Object subject, String problem) {
        return new PakfsException(
                Kind.UNSUPPORTED, subject, problem, "Try a newer pakfs, or repack it with a stock engine's tools");
    }

    /** The first of several failures, which carries the others as suppressed ones. */
    public static PakfsException all(List<PakfsException> failures) {
        PakfsException first = failures.get(0);
        var carrier = new PakfsException(first.kind, first.subject, first.problem, first.remedy);
        failures.subList(1, failures.size()).forEach(carrier::addSuppressed);
        return carrier;
    }

    /** Words what the operating system said about a source. */
    public static PakfsException unreadable(Object subject, IOException cause) {
        return cause instanceof PakfsException worded
                ? worded
                : new PakfsException(Kind.MISSING, subject, reason(cause), "Check the path and its permissions");
    }

    /** Words what the operating system said about an output. */
    public static PakfsException unwritable(Object subject, IOException cause) {
        return cause instanceof PakfsException worded
                ? worded
                : new PakfsException(
                        Kind.OUTPUT,
                        subject,
                        "cannot be written: " + reason(cause),
                        "Check the path, its permissions and the free space");
    }

    private static String reason(IOException cause) {
        if (cause instanceof NoSuchFileException) {
            return "no such file or folder";
        } else if (cause instanceof AccessDeniedException) {
            return "permission denied";
        } else if (cause instanceof FileAlreadyExistsException clash) {
            return clash.getFile() + " is in the way";
        }
        String reason = cause instanceof FileSystemException failure ? failure.getReason() : cause.getMessage();
        return reason == null ? cause.getClass().getSimpleName() : reason;
    }

    /** The same failure, saying which file of the build it hit. */
    public PakfsException reading(String path) {
        return new PakfsException(kind, subject, "cannot read " + path + ": " + problem, remedy);
    }

    /** The same failure, with a second way out. */
    public PakfsException or(String otherRemedy) {
        return new PakfsException(kind, subject, problem, remedy + ", or " + otherRemedy);
    }

    public Kind kind() {
        return kind;
    }

    public String problem() {
        return problem;
    }
}
