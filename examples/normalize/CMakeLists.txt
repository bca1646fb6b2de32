cmake_minimum_required(VERSION 3.22)
project(normalize C)
enable_testing()
include(../common/Example.cmake)

gridtune_add_headers(headers MANIFESTS gridtune.json RESULTS results)
example(normalize headers)
