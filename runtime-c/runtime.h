/* Every header of the runtime. */
#ifndef PAT_RUNTIME_H
#define PAT_RUNTIME_H

#include "collections.h"
#include "error.h"
#include "ffi.h"
#include "heap.h"
#include "layout.h"
#include "number.h"
#include "number_hooks.h"
#include "object.h"
#include "primitives.h"
#include "program.h"
#include "sharing.h"
#include "system.h"
#include "table.h"
#include "text.h"
#include "tower.h"
#include "value.h"

#endif
