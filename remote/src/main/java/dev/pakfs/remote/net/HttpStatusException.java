package dev.pakfs.remote.net;

import static java.util.Objects.requireNonNullElse;

import dev.pakfs.vfs.io.PakfsException;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import org.apache.hc.client5.http.utils.DateUtils;
import org.jspecify.annotations.Nullable;

/** A response whose HTTP status is a failure. */
public final class HttpStatusException extends IOException {
    private static final long serialVersionUID = 1;

    private final int status;
    private final String code;
    private final long waitMillis;

    HttpStatusException(int status, @Nullable String code, @Nullable String retryAfter) {
        this(status, code, retryAfter, null);
    }

    /** {@code code} is S3's name for the cause, and the other two are headers. None is trusted. */
    HttpStatusException(int status, @Nullable String code, @Nullable String retryAfter, @Nullable String date) {
        this.status = status;
        this.code = code != null && code.matches("[\\w.]{1,40}") ? code : "";
        this.waitMillis = retryAfter == null ? 0 : waitMillis(retryAfter.strip(), date);
    }

    /** A date counts from the server's own {@code Date}, because our clock may differ. */
    private static long waitMillis(String retryAfter, @Nullable String date) {
        if (retryAfter.matches("\\d{1,9}")) {
            return Long.parseLong(retryAfter) * 1000;
        }
        Instant until = DateUtils.parseStandardDate(retryAfter);
        Instant now = requireNonNullElse(date == null ? null : DateUtils.parseStandardDate(date), Instant.now());
        return until == null ? 0 : Math.max(0, Duration.between(now, until).toMillis());
    }

    int status() {
        return status;
    }

    public boolean isAbsence() {
        return (status == 404 || status == 410) && !code.equals("NoSuchBucket");
    }

    public boolean isDenial() {
        return status == 401 || status == 403;
    }

    boolean isTransient() {
        return status == 408
                || status == 429
                || (status >= 500 && status != 501)
                || code.equals("RequestTimeout")
                || code.equals("BadDigest")
                || code.equals("IncompleteBody");
    }

    /** The pause that the server asks for with {@code Retry-After}. */
    long waitMillis() {
        return waitMillis;
    }

    PakfsException explained(Object subject, String problem, String remedy) {
        return new PakfsException(PakfsException.Kind.MISSING, subject, problem + " (" + getMessage() + ")", remedy)
                .causedBy(this);
    }

    @Override
    public String getMessage() {
        return code.isEmpty() ? "HTTP " + status : "HTTP " + status + " " + code;
    }
}
