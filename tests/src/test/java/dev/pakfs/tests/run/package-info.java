/** The build view and {@code pakfs run}: clients, logs and the writable layer. */
package dev.pakfs.tests.run;
