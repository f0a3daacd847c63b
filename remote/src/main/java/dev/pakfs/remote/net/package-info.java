/**
 * URLs, and requests to S3, web servers and folders. A {@code Transport} makes one attempt, and {@code RetryingClient}
 * repeats it and checks the answer. Only the S3 classes name the AWS SDK, so that nothing else loads it.
 */
@NullMarked
package dev.pakfs.remote.net;

import org.jspecify.annotations.NullMarked;
