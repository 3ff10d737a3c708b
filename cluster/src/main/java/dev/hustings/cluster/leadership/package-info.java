/** Named elections with leases and fencing tokens, among a fixed set of Pekko nodes. Start at {@link dev.hustings.cluster.leadership.Leadership}. */
@NullMarked
package dev.hustings.cluster.leadership;

import org.jspecify.annotations.NullMarked;
