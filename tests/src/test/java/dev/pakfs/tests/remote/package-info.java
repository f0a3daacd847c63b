/** Builds on real servers, which run on loopback behind a proxy that injects faults. */
package dev.pakfs.tests.remote;
