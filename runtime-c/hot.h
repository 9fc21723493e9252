/* The fast paths that compiled code inlines. `ir/src/helpers.rs` says who owns their arguments and results.
 *
 * Positions are in range and packings as named: the compiler has checked both. */
#ifndef PAT_HOT_H
#define PAT_HOT_H

#include "runtime.h"

/* Empty in the one translation unit that gives each function a body of its own. */
#ifndef PAT_HOT
#define PAT_HOT PAT_INLINE
#endif

#include "hot_control.h"
#include "hot_foreign.h"
#include "hot_lists.h"
#include "hot_numbers.h"
#include "hot_objects.h"
#include "hot_strings.h"

#endif
