/** Election on wrap-around meshes with silently dead links. */
@NullMarked
package dev.hustings.mesh;

import org.jspecify.annotations.NullMarked;
