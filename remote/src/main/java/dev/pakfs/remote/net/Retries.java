package dev.pakfs.remote.net;

import dev.pakfs.vfs.io.PakfsException;
import java.io.EOFException;
import java.io.IOException;
import java.net.ConnectException;
import java.net.SocketTimeoutException;
import java.net.UnknownHostException;
import java.security.cert.CertificateException;
import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;

/**
 * Tries a request to one server again, with growing pauses, for a bounded time. Once that has run out, each request
 * gets a single attempt until one succeeds: the kernel repeats a failed read, and the readers queue up behind it.
 */
final class Retries {
    private static final long FIRST_PAUSE_MILLIS = 50;
    private static final long LONGEST_PAUSE_MILLIS = 2000;
    // A server that has never answered is more likely mistyped than restarting.
    private static final long PATIENCE_WITH_STRANGERS_MILLIS = 2000;

    private final Duration patience;
    private final CountDownLatch closed = new CountDownLatch(1);
    private volatile boolean hasAnswered;
    private volatile boolean isDown;

    interface Attempt<T> {
        T make() throws IOException;
    }

    Retries(Duration patience) {
        this.patience = patience;
    }

    /** How long one attempt may wait for the server. */
    Duration attemptTimeout() {
        return patience.dividedBy(3);
    }

    /** Fails with a {@link HttpStatusException} that will not pass, or with a worded failure. */
    <T> T run(Address subject, Attempt<T> attempt) throws HttpStatusException, PakfsException {
        long start = System.nanoTime();
        boolean wasDown = isDown;
        for (int failures = 0; ; failures++) {
            try {
                T result = attempt.make();
                hasAnswered = true;
                isDown = false;
                return result;
            } catch (PakfsException e) {
                throw e;
            } catch (IOException e) {
                if (e instanceof HttpStatusException refusal && !refusal.isTransient()) {
                    hasAnswered = true;
                    isDown = false;
                    throw refusal;
                } else if (isUntrusted(e)) {
                    throw new PakfsException(
                            PakfsException.Kind.MISSING,
                            subject,
                            "the server's certificate is not trusted, or is for another name",
                            "Add its authority to Java's trust store");
                }
                if (failures == 0) {
                    // A long upload that breaks has not been failing all along.
                    start = Math.max(start, System.nanoTime() - attemptTimeout().toNanos());
                }
                long spent = (System.nanoTime() - start) / 1_000_000;
                long left = patienceMillis(e) - spent;
                if (left <= 0 || (wasDown && isDown) || !sleep(Math.min(left, pauseMillis(e, failures)))) {
                    isDown = true;
                    throw new PakfsException(
                            PakfsException.Kind.MISSING,
                            subject,
                            cause(e) + (failures == 0 ? "" : ", in " + (failures + 1) + " attempts"),
                            "Check the server and the network; --timeout allows more time");
                }
            }
        }
    }

    private long patienceMillis(IOException failure) {
        return !hasAnswered && (failure instanceof ConnectException || failure instanceof UnknownHostException)
                ? Math.min(PATIENCE_WITH_STRANGERS_MILLIS, patience.toMillis())
                : patience.toMillis();
    }

    /** Partly random, so that a farm does not come back all at once. */
    private static long pauseMillis(IOException failure, int failures) {
        long most = Math.min(LONGEST_PAUSE_MILLIS, FIRST_PAUSE_MILLIS << Math.min(failures, 10));
        long pause = ThreadLocalRandom.current().nextLong(most / 2, most);
        return failure instanceof HttpStatusException refusal ? pause + refusal.waitMillis() : pause;
    }

    private boolean sleep(long millis) {
        try {
            return !closed.await(millis, TimeUnit.MILLISECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return false;
        }
    }

    private static boolean isUntrusted(Throwable failure) {
        return failure instanceof CertificateException
                || (failure.getCause() != null && isUntrusted(failure.getCause()));
    }

    private static String cause(IOException failure) {
        // The JDK's messages can quote the URL.
        String said = String.valueOf(failure.getMessage()).replaceAll("\\S*[?@]\\S*", "...");
        if (failure instanceof HttpStatusException) {
            return "the server is failing or busy (" + said + ")";
        } else if (failure instanceof SocketTimeoutException) {
            return "the server does not answer in time";
        } else if (failure instanceof UnknownHostException) {
            return "the server's name is unknown";
        } else if (failure instanceof ConnectException) {
            return "no connection can be made (" + said + ")";
        } else if (failure instanceof EOFException || said.contains("Premature EOF")) {
            return "the server's answer is cut short";
        }
        return "the connection fails (" + said + ")";
    }

    void close() {
        closed.countDown();
    }
}
