/** Continuous election, with leases that never overlap and fencing tokens that only rise. {@link dev.hustings.leadership.Voter} is the protocol and explains it; the rest is its parts, and what runs and judges it in a test. */
@NullMarked
package dev.hustings.leadership;

import org.jspecify.annotations.NullMarked;
