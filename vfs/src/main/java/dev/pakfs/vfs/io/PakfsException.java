package dev.pakfs.vfs.io;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A failure that the user can act on. Its message is one line: the subject, the problem and the remedy. Code decides by
 * the fields and never by the message. The cause is kept for {@link Debug}.
 */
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
    private @Nullable String fileBeingRead;
    private boolean hashMismatch;

    /** The {@code subject} is the file, URL or option at fault. No part ends with a full stop. */
    public PakfsException(Kind kind, Object subject, String problem, String remedy) {
        this.kind = kind;
        this.subject = subject.toString();
        this.problem = problem;
        this.remedy = remedy;
    }

    public static PakfsException usage(Object subject, String problem, String remedy) {
        return new PakfsException(Kind.USAGE, subject, problem, remedy);
    }

    /** A mount or an output could not be made. */
    public static PakfsException output(Object subject, String problem, String remedy) {
        return new PakfsException(Kind.OUTPUT, subject, problem, remedy);
    }

    public static PakfsException damaged(Object subject, String problem) {
        return new PakfsException(Kind.DAMAGED, subject, problem, "Copy or download the file again");
    }

    /** Damage that only a file's stored hash reveals: its bytes can still be read. */
    public static PakfsException hashMismatch(Object subject, String problem) {
        PakfsException failure = damaged(subject, problem);
        failure.hashMismatch = true;
        return failure;
    }

    /** A signature that none of the signing keys confirms. */
    public static PakfsException wrongSignature(Object subject) {
        return new PakfsException(
                Kind.DAMAGED,
                subject,
                "the signature does not match: the file was changed, or signed with another key",
                "Check the key in --keys, and get the file again");
    }

    public static PakfsException unsupported(Object subject, String problem) {
        return new PakfsException(
                Kind.UNSUPPORTED, subject, problem, "Try a newer pakfs, or repack it with a stock engine's tools");
    }

    /** The first of several failures, which carries the others as suppressed ones. */
    public static PakfsException all(List<PakfsException> failures) {
        PakfsException first = failures.get(0);
        PakfsException carrier = first.reworded(first.problem, first.remedy);
        failures.subList(1, failures.size()).forEach(carrier::addSuppressed);
        return carrier;
    }

    /** Reports an error of the operating system in reading a source. */
    public static PakfsException unreadable(Object subject, IOException cause) {
        return cause instanceof PakfsException ours
                ? ours
                : new PakfsException(Kind.MISSING, subject, reason(cause), "Check the path and its permissions")
                        .causedBy(cause);
    }

    /** Reports an error of the operating system in writing an output. */
    public static PakfsException unwritable(Object subject, IOException cause) {
        String remedy = "Check the path, its permissions and the free space";
        return cause instanceof PakfsException ours
                ? ours
                : output(subject, "cannot be written: " + reason(cause), remedy).causedBy(cause);
    }

    /** The one line for any failure. What is neither ours nor a lack of memory is a bug. */
    public static String messageOf(Throwable failure) {
        if (failure instanceof PakfsException ours) {
            return ours.getMessage();
        }
        return isOutOfMemory(failure)
                ? "out of memory: Java may use " + (Runtime.getRuntime().maxMemory() >> 20)
                        + " MiB of heap. Allow more, as with PAKFS_JAVA_OPTS=-Xmx8g."
                : "internal error: " + failure;
    }

    /** Whether memory ran out, also where a thread pool, a library or a class's initialiser has wrapped that error. */
    public static boolean isOutOfMemory(@Nullable Throwable failure) {
        return failure != null && (failure instanceof OutOfMemoryError || isOutOfMemory(failure.getCause()));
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

    /** Keeps the exception that a catch block turns into this one. Call it once, on a new failure. */
    public PakfsException causedBy(@Nullable Throwable cause) {
        initCause(cause);
        return this;
    }

    /** The same failure, naming the file of the build that could not be read, unless it names that file already. */
    public PakfsException reading(String path) {
        if (path.equals(fileBeingRead) || ("/" + subject.replace('\\', '/')).endsWith("/" + path)) {
            return this;
        }
        PakfsException failure = reworded("cannot read " + path + ": " + problem, remedy);
        failure.fileBeingRead = path;
        return failure;
    }

    /** The same failure, with a second remedy. */
    public PakfsException or(String otherRemedy) {
        return reworded(problem, remedy + ", or " + otherRemedy);
    }

    private PakfsException reworded(String newProblem, String newRemedy) {
        var failure = new PakfsException(kind, subject, newProblem, newRemedy);
        failure.fileBeingRead = fileBeingRead;
        failure.hashMismatch = hashMismatch;
        return failure.causedBy(this);
    }

    @Override
    public String getMessage() {
        return subject + ": " + problem + ". " + remedy + ".";
    }

    public Kind kind() {
        return kind;
    }

    public String subject() {
        return subject;
    }

    public String problem() {
        return problem;
    }

    public String remedy() {
        return remedy;
    }

    public boolean isHashMismatch() {
        return hashMismatch;
    }
}
