# cython: boundscheck=False, wraparound=False, initializedcheck=False
"""Dot products between chosen rows of a SciPy sparse matrix."""

import numpy as np

from libc.stdint cimport int32_t


def row_products(matrix, left_rows, right_rows):
    """`matrix[left_rows[i]] . matrix[right_rows[i]]` for each i, of a float32 CSR matrix with 32-bit indexes.

    Each left row is spread into a dense array once for a run of pairs that share it, so keep those together.
    """
    cdef const float[::1] values = matrix.data
    cdef const int32_t[::1] columns = matrix.indices
    cdef const int32_t[::1] ends = matrix.indptr
    cdef const int32_t[::1] left = left_rows
    cdef const int32_t[::1] right = right_rows
    if left.shape[0] != right.shape[0]:
        raise ValueError("each left row needs one right row")
    for rows in (left_rows, right_rows):
        if len(rows) and not 0 <= rows.min() <= rows.max() < matrix.shape[0]:
            raise IndexError("a row is outside the matrix")

    result = np.empty(left.shape[0], np.float32)
    cdef float[::1] products = result
    cdef float[::1] dense = np.zeros(matrix.shape[1], np.float32)
    cdef Py_ssize_t pair, at
    cdef int32_t spread = -1
    cdef float total
    with nogil:
        for pair in range(left.shape[0]):
            if left[pair] != spread:
                if spread >= 0:
                    for at in range(ends[spread], ends[spread + 1]):
                        dense[columns[at]] = 0
                spread = left[pair]
                for at in range(ends[spread], ends[spread + 1]):
                    dense[columns[at]] += values[at]
            total = 0
            for at in range(ends[right[pair]], ends[right[pair] + 1]):
                total += dense[columns[at]] * values[at]
            products[pair] = total
    return result
