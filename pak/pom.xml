<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.pakfs</groupId>
    <artifactId>pakfs</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>pakfs-pak</artifactId>
  <description>Reads and writes .pak</description>

  <dependencies>
    <dependency>
      <groupId>dev.pakfs</groupId>
      <artifactId>pakfs-vfs</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>com.carrotsearch</groupId>
      <artifactId>hppc</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.pakfs</groupId>
      <artifactId>pakfs-vfs</artifactId>
      <type>test-jar</type>
    </dependency>
  </dependencies>
</project>
